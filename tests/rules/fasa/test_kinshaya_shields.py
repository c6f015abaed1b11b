"""A primary shield and its two flanks, flipping them, and armour."""

import pytest

from rules.fasa.damage_control import Repair
from rules.fasa.shields import FlipShields
from tests.rules.fasa.arena import GENERATOR, armed, blows, duel, refusal, sent
from tests.table import BOB


def globe(shields, design="Globe", **options):
    return armed(gorkon=design, shields=shields, **options)


def flip(table, side, **more):
    table.order(FlipShields, "Gorkon", side=side, **more)
    return table.shields()


def knock_out(table, side):
    table.strike(table.shields()[side - 1] + 3 + 1, side, dice=str(GENERATOR))


@pytest.mark.parametrize(
    ("typed", "primary"), [("2 4 2 0 0 0", 2), ("4 2 4 0 0 0", 2), ("3 3 0 0 0 3", 1), ("1 0 0 0 1 5", 6)]
)
def test_the_primary_may_hold_more_less_or_the_same_as_its_equal_flanks(typed, primary):
    power = globe(typed).power()
    assert (power.shields, power.primary) == (tuple(map(int, typed.split())), primary)


@pytest.mark.parametrize("typed", ["2 4 3 0 0 0", "2 4 2 1 0 0", "2", "2 4 0 0 0 0", "2 0 0 2 0 0"])
def test_unequal_flanks_or_a_fourth_side_are_refused(typed):
    assert "its two flanks, the flanks equally" in refusal(duel("Globe").allocate, shields=typed)


def test_a_primary_is_powered_alone_only_when_a_flanks_generator_is_out_and_the_other_flank_must_be_0():
    table = globe("1 1 1 0 0 0")
    assert "powered alone only when" in refusal(table.allocate, ship="Gorkon", shields="2:8")
    knock_out(table, 1)
    assert "flanks equally" in refusal(table.allocate, ship="Gorkon", shields="2:8 3:2")
    table.allocate(ship="Gorkon", shields="2:8")
    assert table.go_to(2).shields() == (0, 8, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("design", "power", "hit", "before", "after"),
    [
        ("Globe", "6 8 6 0 0 0", 3, (3, 8, 6), (4, 9, 4)),
        ("Globe", "5 8 5 0 0 0", 5, (0, 8, 5), (2, 9, 2)),
        ("Binary Globe", "3 4 3 0 0 0", 3, (3, 8, 6), (4, 9, 4)),
        ("Binary Globe", "3 4 3 0 0 0", 6, (0, 8, 6), (2, 10, 2)),
    ],
)
def test_flanks_even_out_in_whole_points_of_power_so_3_8_6_becomes_4_9_4(design, power, hit, before, after):
    table = globe(power, design)
    table.strike(hit, 1)
    assert table.shields()[:3] == before
    assert table.go_to(1, 2).shields()[:3] == after


def test_with_a_flanks_generator_out_the_other_flanks_points_go_to_the_primary_up_to_its_20():
    table = globe("6 16 6 0 0 0")
    knock_out(table, 3)
    assert table.go_to(1, 2).shields() == (0, 20, 0, 0, 0, 0)


def test_once_the_flank_is_repaired_a_standing_primary_of_8_no_longer_stands_alone():
    table = globe("1 1 1 0 0 0")
    knock_out(table, 1)
    table.allocate(ship="Gorkon", shields="2:8")
    table.order(Repair, "Gorkon", system="shield-1", dice="1")
    assert table.go_to(2).shields() == (1, 6, 1, 0, 0, 0)


def test_a_standing_allocation_moves_from_a_dead_primary_to_the_nearest_side_until_it_is_repaired():
    table = globe("2 4 2 0 0 0")
    knock_out(table, 2)
    assert "Gorkon has shield 2 out, so its primary is shield 1." in sent(table.go_to(2, 0).next(), table, BOB)
    assert table.shields() == (8, 0, 0, 0, 0, 0)
    table.order(Repair, "Gorkon", system="shield-2", dice="1")
    assert table.go_to(3).shields() == (2, 4, 2, 0, 0, 0)


@pytest.mark.parametrize(("power", "kept"), [(3, (1, 1, 1)), (2, (1, 0, 1)), (1, (0, 0, 0))])
def test_short_of_power_the_primary_never_stands_alone(power, kept):
    table = duel(gorkon="Globe")
    table.allocate(ship="Gorkon", shields="2 4 2 0 0 0")
    table.set("Gorkon", warp=0, impulse=power)
    assert table.go_to(1).shields()[:3] == kept


@pytest.mark.parametrize(("design", "left", "after"), [("Globe", 2, (1, 0, 1)), ("Binary Globe", 4, (1, 2, 1))])
def test_nor_does_it_after_a_flip_of_its_last_points(design, left, after):
    table = globe("1 2 1 0 0 0", design)
    for side in (1, 3):
        table.strike(left // 2, side)
    assert flip(table.go_to(1, 2), 5)[3:] == after


def test_one_point_is_too_few_to_flip():
    table = globe("1 1 1 0 0 0")
    for side in (1, 3):
        table.strike(1, side)
    flip(table, 5, ahead=True)
    assert table.go_to(1, 2).shields() == (0, 1, 0, 0, 0, 0)
    assert refusal(flip, table, 5) == "Gorkon has 1 shield point, and the flanks of shield 5 need 1 each."


def test_4_9_4_on_primary_2_flips_to_9_on_side_5_and_4_on_sides_4_and_6():
    assert flip(globe("4 9 4 0 0 0").go_to(1, 2), 5) == (0, 0, 0, 4, 9, 4)


def test_shields_flip_once_in_each_of_phases_2_and_3_and_not_in_phase_1():
    table = globe("4 9 4 0 0 0")
    assert "phases 2 and 3, and it is turn 1, phase 1" in refusal(flip, table, 5)
    assert flip(table.go_to(1, 2), 1) == (9, 4, 0, 0, 0, 4)
    assert "already flipped in phase 2" in refusal(flip, table, 5)
    assert flip(table.go_to(1, 3), 6) == (4, 0, 0, 0, 4, 9)
    assert table.go_to(2).shields() == (4, 9, 4, 0, 0, 0)


def test_it_is_too_late_to_flip_once_fired_on():
    table = globe("4 9 4 0 0 0").go_to(1, 2)
    table.strike(1)
    assert "too late to flip" in refusal(flip, table, 5)


def test_a_flip_ordered_ahead_follows_the_evening_out_and_comes_before_lingering_plasma():
    table = globe("6 8 6 0 0 0")
    table.strike(3, 1, weapon="epb")
    flip(table, 1, ahead=True)
    assert blows(table.next()) == [(1, 3)]
    assert table.shields() == (9 - 3, 4, 0, 0, 0, 4)


def test_a_flip_may_share_the_same_17_points_anew_with_the_flanks_equal():
    table = globe("4 9 4 0 0 0").go_to(1, 2)
    assert refusal(flip, table, 5, split="4 10 4") == "That split has 18 points, and Gorkon has 17 to place."
    assert refusal(flip, table, 5, split="3 9 5") == "The flanks must be equal, and 3 is not 5."
    assert "stands alone only when" in refusal(flip, table, 5, split="0 17 0")
    assert flip(table, 5, split="1 15 1") == (0, 0, 0, 1, 15, 1)


def test_points_over_a_sides_20_are_lost_in_a_flip():
    assert flip(globe("9 9 9 0 0 0").go_to(1, 2), 5, split="1 25 1") == (0, 0, 0, 1, 20, 1)


def test_a_side_whose_generator_is_out_cannot_be_primary_and_a_flip_beside_it_leaves_the_primary_alone():
    table = globe("4 9 4 0 0 0")
    knock_out(table, 5)
    assert "cannot be the primary" in refusal(table.allocate, ship="Gorkon", shields="4:2 6:2")
    assert "cannot be the primary" in refusal(flip, table.go_to(1, 2), 5)
    assert flip(table, 4) == (0, 0, 0, 17, 0, 0)


def test_refreshed_each_phase_the_shields_need_no_evening_out_and_stay_where_they_were_flipped():
    table = globe("6 8 6 0 0 0", shield_refresh="phase")
    table.strike(3, 1)
    assert flip(table.go_to(1, 2), 5) == (0, 0, 0, 6, 8, 6)
    table.strike(8, 5)
    assert table.go_to(1, 3).shields() == (0, 0, 0, 6, 8, 6)


def test_10_damage_on_4_shield_and_3_armour_lets_3_through_and_the_armour_never_comes_back():
    table = globe("4 4 4 0 0 0")
    table.strike(10)
    assert (table.shields()[1], table.fasa_ship().armour, table.damage()) == (0, (3, 0, 3, 3, 3, 3), 3)
    table.go_to(2).strike(10)
    assert table.damage() == 3 + 6


def test_only_the_kinshaya_flip():
    assert refusal(flip, armed(shields="2").go_to(1, 2), 5).endswith("Gorkon is not Kinshaya.")


def test_with_the_kinshaya_off_a_globe_has_six_ordinary_shields_no_flips_and_no_armour():
    table = globe("2", kinshaya="off")
    table.strike(5)
    assert (table.shields(), table.damage()) == ((2, 0, 2, 2, 2, 2), 3)
    assert refusal(flip, table.go_to(1, 2), 5).endswith("the option `kinshaya` is off.")


def test_six_shields_allocated_while_the_kinshaya_were_off_become_three_once_they_are_on():
    table = globe("2", kinshaya="off").option(kinshaya="on")
    assert table.go_to(2).shields() == (4, 4, 4, 0, 0, 0)
