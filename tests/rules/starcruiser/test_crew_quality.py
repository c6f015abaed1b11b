import pytest

from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.crew_quality import flight_size, limits, link_cq, sensor_range
from rules.starcruiser.sensors.signature import signature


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


def test_signature_7_from_astern_is_rounded_once_and_halves_go_up():
    assert [signature(7, cq, astern=True) for cq in (-3, -2, 0, 2, 3)] == [14, 13, 11, 8, 7]


def test_breaches_take_a_quarter_and_a_half_of_max_speed_and_are_rounded_once():
    assert [limits(6, 3, breach).max_speed for breach in ("none", "minor", "major")] == [8, 6, 4]
    assert limits(5, -3, "major").max_speed == 1


def test_a_ship_with_no_drive_is_not_given_a_speed_of_one():
    assert limits(0, 3).max_speed == 0


def test_a_flight_is_slower_by_one_for_each_further_missile_but_never_stopped():
    assert [limits(7, link_cq(15, apart, 2), flight=3).max_speed for apart in (15, 16)] == [7, 5]
    assert limits(2, 1, flight=4).max_speed == 1


def test_a_station_flies_more_missiles_with_a_better_crew():
    assert [flight_size(cq, generous=False) for cq in range(-3, 4)] == [1, 1, 1, 1, 2, 3, 4]
    assert [flight_size(cq, generous=True) for cq in range(-3, 4)] == [1, 1, 1, 2, 3, 4, 5]


def test_a_direct_link_weakens_beyond_the_radius_and_fails_beyond_twice_that():
    assert [link_cq(15, apart, 0) for apart in (15, 16, 30, 31)] == [0, -1, -1, None]
    assert link_cq(15, 16, -3) == -3


def test_each_hex_beyond_the_first_costs_a_point_of_damage_and_one_to_hit():
    assert [long_shot(4, apart) for apart in range(6)] == [(4, 0), (4, 0), (3, -1), (2, -2), (1, -3), None]
    assert [long_shot(1, apart) for apart in range(3)] == [(1, 0), (1, 0), None]
