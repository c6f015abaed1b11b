"""Designs for streamlined ships, bases and tugs."""

import pytest

from rules.campaign.fleet.designs import read_designs
from rules.core.refusal import Refusal

BASE = {"edition": "fleet-book", "hull": 20, "base": True, "ftl": False}


def design(*systems, mass=40, thrust=0, **more):
    return read_designs({"name": "Test", "mass": mass, "thrust": thrust, "systems": systems, **more})[0]


@pytest.mark.parametrize(("merchant", "points"), [(False, [80, 100, 120]), (True, [60, 75, 90])])
def test_streamlining_adds_a_quarter_or_a_half_to_the_hull(merchant, points):
    hulls = (design(merchant=merchant, ftl=False, streamlining=shape) for shape in ("none", "partial", "full"))
    assert [hull.points for hull in hulls] == points


@pytest.mark.parametrize(("shape", "mass"), [("partial", 4), ("full", 8)])
def test_fleet_book_streamlining_takes_a_tenth_or_a_fifth_of_the_mass(shape, mass):
    assert design(edition="fleet-book", hull=10, ftl=False, streamlining=shape).points == 40 + 2 * (10 + mass)


@pytest.mark.parametrize(("tows", "drive"), [(100, 26), (108, 28)])
def test_a_fleet_book_tug_adds_a_fifth_of_its_load_to_its_ftl_drive(tows, drive):
    assert design(edition="fleet-book", mass=60, hull=6, tows=tows).points == 60 + 2 * (6 + drive)


def test_a_second_edition_tug_pays_three_times_its_mass_for_ftl():
    assert design(merchant=True, tows=40).points == 60 + 3 * 40


def test_a_base_pays_for_mass_and_hull_alone():
    assert design(**BASE).points == 40 + 2 * 20


def test_a_base_may_cover_any_three_adjacent_arcs():
    assert design("beam-2 (F FS AS)", **BASE).base


@pytest.mark.parametrize(
    ("systems", "keys", "cause"),
    [
        ((), {"tows": 40}, "tug is a merchant"),
        ((), {"tows": 41, "merchant": True}, "no more than its own mass"),
        ((), {"tows": 40, "merchant": True, "ftl": False}, "needs an FTL drive"),
        ((), BASE | {"thrust": 1}, "`thrust = 0`"),
        (("beam-3 (AP FP F FS)",), BASE, "3 adjacent arcs"),
        (("beam-3 (FP)", "beam-3 (AS)"), BASE, "3 adjacent arcs"),
    ],
)
def test_a_bad_tug_or_base_is_refused(systems, keys, cause):
    with pytest.raises(Refusal, match=cause):
        design(*systems, **keys)
