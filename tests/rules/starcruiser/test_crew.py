import pytest

from rules.starcruiser.crew import limits, sensor_range, signature


@pytest.mark.parametrize(
    ("ma", "cq", "speed", "change", "hexside", "one_hexside"),
    [
        (4, -3, 2, 1, 1, True),
        (4, -2, 3, 1, 1, True),
        (4, -1, 4, 2, 2, False),
        (4, 0, 4, 2, 1, False),
        (4, 1, 4, None, 1, False),
        (4, 2, 5, None, 1, False),
        (4, 3, 5, None, 0, False),
        (6, 3, 8, None, 0, False),
        (5, -3, 3, 1, 2, True),
        (1, -2, 1, 1, 1, True),
        (10, -2, 8, 3, 2, True),
        (5, 0, 5, 3, 1, False),
    ],
)
def test_crew_quality_sets_speed_change_of_speed_and_the_cost_of_turning(ma, cq, speed, change, hexside, one_hexside):
    found = limits(ma, cq)
    assert (found.max_speed, found.speed_change) == (speed, change)
    assert (found.hexside_cost, found.one_hexside) == (hexside, one_hexside)


@pytest.mark.parametrize(
    ("cq", "speeds"),
    [
        (-3, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
        (-2, [1, 2, 2, 3, 4, 5, 5, 6, 7, 8]),
        *((cq, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) for cq in (-1, 0, 1)),
        (2, [1, 3, 4, 5, 6, 8, 9, 10, 11, 13]),
        (3, [1, 3, 4, 5, 7, 8, 9, 11, 12, 13]),
    ],
)
def test_max_speed_rounds_halves_up(cq, speeds):
    assert [limits(ma, cq).max_speed for ma in range(1, 11)] == speeds


def test_sensor_15_reaches_from_10_to_20():
    assert [sensor_range(15, cq) for cq in range(-3, 4)] == [10, 11, 15, 15, 15, 19, 20]


def test_signature_7_runs_from_9_to_5():
    assert [signature(7, cq) for cq in range(-3, 4)] == [9, 9, 7, 7, 7, 5, 5]


def test_thirds_are_exact():
    assert (sensor_range(50, -3), sensor_range(200, 3)) == (33, 267)
