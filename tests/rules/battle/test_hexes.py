import pytest

from rules.battle.maps.hexes import COURSES, ahead, course_to, distance, turned
from rules.starcruiser.sectors import run_of, sector_of


def test_odd_columns_stand_half_a_hex_higher():
    assert [ahead((0, 0), course) for course in COURSES] == [(0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)]
    assert [ahead((-1, 0), course) for course in COURSES] == [(-1, 1), (0, 1), (0, 0), (-1, -1), (-2, 0), (-2, 1)]


def test_distance_is_the_fewest_steps():
    start = (-3, 2)
    ring, reached = {start}, {start}
    for steps in range(1, 6):
        ring = {ahead(at, course) for at in ring for course in COURSES} - reached
        reached |= ring
        assert len(ring) == 6 * steps
        assert {distance(start, at) for at in ring} == {distance(at, start) for at in ring} == {steps}


@pytest.mark.parametrize("course", COURSES)
def test_the_six_hexsides_lie_in_sectors_numbered_clockwise_from_the_bow(course):
    round_about = [ahead((3, -2), turned(course, n), 4) for n in range(6)]
    assert [sector_of((3, -2), course, at) for at in round_about] == [1, 2, 4, 5, 6, 8]
    assert course_to((3, -2), round_about[0]) == course


def test_the_beams_are_sectors_three_and_seven_and_the_bow_ends_at_22_and_a_half_degrees():
    assert [sector_of((0, 0), 12, at) for at in ((2, 0), (-2, 0), (1, 2), (2, 4), (0, 0))] == [3, 7, 1, 2, 1]


def test_turns_and_runs_of_sectors_wrap_round():
    assert (turned(12, 1), turned(2, -1), turned(10, 3)) == (2, 12, 4)
    assert (run_of(8, 2), run_of(3, 4)) == ((8, 1, 2), (3, 4))
