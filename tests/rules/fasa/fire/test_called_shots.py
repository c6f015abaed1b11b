"""The four ways to aim at a system, and what may be aimed at."""

from copy import copy

import pytest

from tests.rules.fasa.arena import SENSORS, armed, blows, needs, refusal


def sensors_out(table):
    return table.fasa_ship().track("sensors").out


def open_sides(table, aim):
    """The sides through which that aim is not refused."""
    sides = []
    for side in range(1, 7):
        try:
            refusal(copy(table).fire, "B1", side=side, aim=aim)
        except AssertionError:
            sides.append(side)
    return sides


def test_nobody_aims_until_the_umpire_chooses_a_way():
    assert "`targeting` is off" in refusal(armed("B1").fire, "B1", aim="sensors")


@pytest.mark.parametrize(
    ("dice", "found"), [("1 45", True), ("1 46 6", False), (f"1 46 {SENSORS}", True), ("1 00 6", False)]
)
def test_an_efficiency_roll_of_45_finds_the_system_and_46_rolls_a_location_that_may_be_the_same(dice, found):
    table = armed("B1", targeting="efficiency")
    table.fire("B1", aim="sensors", dice=dice)
    assert (sensors_out(table), table.damage()) == (found, 0 if found else 10)


def test_an_aimed_shot_must_still_hit_and_get_through_the_shield():
    table = armed("B1 T1", shields="10", targeting="efficiency")
    assert blows(table.fire("B1", aim="sensors", range=3, dice="10")) == []
    assert blows(table.fire("T1", aim="sensors")) == [(2, 10)]
    assert not sensors_out(table)


@pytest.mark.parametrize(
    ("aim", "evasion", "result"),
    [
        (22, 46, "system"),
        (23, 46, "hit"),
        (45, 46, "hit"),
        (22, 45, "hit"),
        (22, 23, "hit"),
        (22, 22, "miss"),
        (46, 100, "miss"),
    ],
)
def test_opposed_at_45_only_a_total_aim_of_22_against_a_failed_evasion_finds_the_system(aim, evasion, result):
    table = armed("B1", targeting="opposed")
    table.fire("B1", aim="sensors", dice=f"1 {aim} {evasion}")
    assert (sensors_out(table), table.damage()) == {"system": (True, 0), "hit": (False, 10), "miss": (False, 0)}[result]


def test_the_perk_lets_beams_and_torpedoes_aim_with_no_roll():
    table = armed("B1 T1", targeting="campaign_perk", crew_campaign="on")
    assert "takes the perk target-selection" in refusal(table.fire, "B1", aim="warp", side=5)
    table.set("Hood", perks="target-selection")
    assert len(needs(table.fire("B1 T1", aim="warp", side=5))) == 2
    assert table.fasa_ship().warp_lost == 20


@pytest.mark.parametrize(("roll", "lost"), [(60, 20), (61, 0)])
def test_a_tactical_officer_of_60_rolls_once_for_the_phase_and_again_in_the_next(roll, lost):
    table = armed("B1 T1 T2", targeting="tactical_officer")
    table.set("Hood", tactical=60)
    assert needs(table.fire("B1", aim="warp", side=5, dice=str(roll))) == [60, 10]
    assert needs(table.fire("T1", aim="warp", side=5)) == [10]
    assert table.fasa_ship().warp_lost == lost
    assert needs(table.go_to(1, 2).fire("T2", aim="warp", side=5)) == [60, 10]


@pytest.mark.parametrize(("aim", "sides"), [("bridge", [1, 2, 3]), ("sensors", [1, 2, 3]), ("engineering", [5])])
def test_bridge_and_sensors_lie_behind_shields_1_to_3_and_engineering_behind_5(aim, sides):
    assert open_sides(armed("B1", targeting="efficiency"), aim) == sides


@pytest.mark.parametrize(
    ("weapon", "sides"),
    [("B5", [1, 2, 3]), ("B9", [1, 6]), ("B10", [3, 4]), ("B11", [4, 5, 6]), ("missile", [1, 2, 3])],
)
def test_a_weapon_on_the_far_side_cannot_be_chosen(weapon, sides):
    assert open_sides(armed("B1", targeting="efficiency"), weapon) == sides


def test_a_system_must_be_on_the_damage_table_of_that_side():
    table = armed("B1", targeting="opposed")
    assert "has no impulse behind shield 2" in refusal(table.fire, "B1", aim="impulse")


def test_a_grid_cannot_be_chosen_and_engineering_still_rolls_on_its_table():
    table = armed("B1", targeting="efficiency")
    table.load(engineering=["weapon-grid"] * 9 + ["shield-grid"])
    assert "A power grid cannot be aimed at" in refusal(table.fire, "B1", aim="shield-grid", side=5)
    table.fire("B1", aim="engineering", side=5, dice="1 1 10")
    assert table.fasa_ship().grids_out == ("shield-grid",)
