"""Ordinary weapons, and where their damage goes."""

import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.fleet.ships import OrderShip
from rules.fasa.damage_control import Repair
from rules.fasa.fire.commands import ReportHit
from tests.rules.fasa.arena import (
    BEAM,
    BRIDGE,
    GENERATOR,
    HALF,
    MISSILE,
    SENSORS,
    armed,
    blows,
    duel,
    needs,
    refusal,
    yard,
)
from tests.table import ALICE, BOB


@pytest.mark.parametrize(
    ("shot", "words"),
    [
        ({"arc": "a"}, "B1 bears f/p/s, and Gorkon is in a."),
        ({"range": 17}, "B1 reaches 16 hexes on chart R, not 17."),
        ({"range": -1}, "A range is 0 or more hexes, not -1."),
        ({"side": 7}, "A shield side is 1 to 6, clockwise from the front left, not 7."),
        ({"target": "Hood"}, "Hood is not an enemy of Hood in the same battle."),
        ({"dice": "11"}, "The first die here is a d10, which has no 11."),
    ],
)
def test_a_shot_out_of_arc_or_range_is_refused_with_the_numbers_and_keeps_its_charge(shot, words):
    table = armed("B1")
    assert refusal(table.fire, "B1", **shot) == words
    assert table.charges() == {"B1": 10}


def test_nothing_fires_during_power_allocation():
    assert refusal(duel().fire, "B1").startswith("It is turn 1, power allocation, and weapons fire in phases 1 to 3.")


def test_a_weapon_fires_once_a_turn_and_loses_an_unfired_charge():
    table = armed("B1 T1 P1")
    table.fire("B1")
    assert "B1 has no charge" in refusal(table.go_to(1, 2).fire, "B1")
    assert table.go_to(2, 0).charges() == {}


def test_a_shot_hits_on_its_charts_number_and_misses_on_one_more():
    table = armed("B2")
    table.load(firing={"R": [10, 7]})
    assert blows(table.fire("B2a", range=2, dice="8")) == []
    assert blows(table.fire("B2b", range=2, dice="7")) == [(2, 8)]


@pytest.mark.parametrize(("hexes", "damage"), [(0, 7), (3, 7), (4, 6), (7, 6), (11, 5), (12, 4)])
def test_a_beam_does_its_power_plus_3_2_or_1_by_range(hexes, damage):
    assert blows(armed("B2 4").fire("B2a", range=hexes, dice="1")) == [(2, damage)]


def test_a_torpedo_does_fixed_damage_and_plasma_falls_with_range():
    table = armed("T1 P1")
    table.load(plasma={"heavy": [20, 15, 9]})
    assert blows(table.fire("T1 P1", range=3)) == [(2, 10), (2, 9)]


def test_plasma_beyond_the_end_of_its_table_is_refused_and_keeps_its_charge():
    table = armed("P1")
    table.load(plasma={"heavy": [20, 15, 9]})
    assert refusal(table.fire, "P1", range=4) == "P1 does no damage at range 4, on the plasma table heavy."


def test_of_a_sort_of_weapon_all_that_bear_are_fired():
    table = armed("B1 B9 B10 T1")
    assert blows(table.fire("beams", arc="p")) == [(2, 10), (2, 4)]
    assert table.charges() == {"B10": 4, "T1": 2}


@pytest.mark.parametrize(("points", "boxes"), [(4, 1), (12, 2), (40, 5)])
@pytest.mark.parametrize(("face", "system"), [(GENERATOR, "shield-2"), (SENSORS, "sensors")])
def test_a_hit_marks_a_box_for_each_full_5_points_and_at_least_one(face, system, points, boxes):
    table = armed()
    table.strike(points, dice=str(face))
    assert (table.fasa_ship().track(system).boxes, table.fasa_ship().track(system).out) == (boxes, True)


def test_half_of_7_is_4_and_a_bridge_hit_doubles_the_casualties():
    table = armed()
    table.strike(7, dice=str(HALF))
    table.strike(5, dice=str(BRIDGE))
    assert (table.damage(), table.fasa_ship().crew.casualties) == (4 + 5, 4 + 10)


def test_what_an_engine_cannot_take_goes_to_the_superstructure_as_does_a_hit_on_no_weapon():
    table = armed(gorkon="Skiff")
    table.strike(6, side=5, dice="5")
    table.strike(3, dice=str(MISSILE))
    assert (table.fasa_ship().impulse, table.damage()) == (0, 2 + 3)


def test_fire_in_a_phase_is_simultaneous():
    table = armed(gorkon="Skiff", theirs="B1")
    table.strike(1, dice=str(BEAM))
    table.strike(200)
    assert table.ship("Gorkon").state == "destroyed"
    assert blows(table.fire("B1", "Gorkon")) == [(2, 10)]


def test_a_weapon_that_was_hit_is_silent_from_the_next_phase_takes_half_power_once_repaired_and_dies_if_hit_again():
    table = armed(gorkon="Skiff", theirs="B1")
    table.strike(1, dice=str(BEAM))
    assert refusal(table.go_to(1, 2).fire, "B1", "Gorkon") == "B1 is damaged."
    table.order(Repair, "Gorkon", system="B1")
    assert table.go_to(2).charges("Gorkon") == {"B1": 5}
    table.strike(1, dice=str(BEAM))
    assert refusal(table.go_to(2, 2).fire, "B1", "Gorkon") == "B1 is inoperable."


@pytest.mark.parametrize(("boxes", "need"), [(1, 8), (2, 6), (3, 4), (4, 2)])
def test_each_box_makes_the_one_repair_roll_of_a_turn_harder(boxes, need):
    table = armed()
    table.strike(5 * boxes, dice=str(SENSORS))
    assert needs(table.order(Repair, "Gorkon", system="sensors", dice="9")) == [need]
    assert "one repair roll for turn 1" in refusal(table.go_to(1, 3).order, Repair, "Gorkon", system="sensors")


def test_five_boxes_are_past_repair():
    table = armed()
    table.strike(25, dice=str(SENSORS))
    assert "With 5 boxes marked, sensors is past repair" in refusal(table.order, Repair, "Gorkon", system="sensors")


def test_engineering_may_put_out_the_grids():
    table = armed(shields="2", theirs="B1")
    table.load(engineering=["shield-grid + weapon-grid + manoeuvre-grid"] * 10)
    table.allocate(ship="Gorkon", movement=9)
    table.strike(3, side=5, dice="10")
    assert (table.shields(), table.go_to(1, 2).charges("Gorkon")) == ((0,) * 6, {})
    assert table.go_to(2).power().spent.cost == 0


def test_with_no_crew_a_ship_is_a_hulk():
    table = armed()
    table.strike(100)
    assert table.ship("Gorkon").state == "hulk"


def test_a_reported_hit_from_a_named_weapon_spends_its_charge():
    table = armed("T2 spread")
    assert len(blows(table.do(ReportHit(ship="Gorkon", damage=9, side=2, by="Hood", weapon="T2"), ALICE))) == 3
    assert table.charges() == {}


def test_undo_takes_back_damage_that_is_still_to_come():
    table = armed("T4 spread")
    table.fire("T4")
    table.undo(table.next())
    assert (table.damage(), [due.points for due in table.phases.pending]) == (8, [8, 8])


def test_damage_still_to_come_never_lands_if_the_battle_is_called_off():
    table = armed("T4 spread")
    table.fire("T4")
    table.do(EndBattle())
    assert table.damage() == 8


def test_a_weeks_repair_mends_every_system_and_a_quarter_of_the_superstructure_but_no_armour():
    table = armed(gorkon="Globe")
    table.strike(63)
    table.strike(5, dice=str(SENSORS))
    table.do(EndBattle())
    table.order(OrderShip, "Gorkon", order="repair")
    table.wait(days=7)
    assert (table.damage(), table.fasa_ship().tracks, table.fasa_ship().armour) == (60 - 50, (), (3, 0, 3, 3, 3, 3))


def test_a_shot_at_a_ship_of_another_game_is_reported_as_damage():
    table = yard()
    table.commission("Hood", "Arsenal")
    table.commission("Gorkon", "Light cruiser", by=BOB)
    table.fight()
    assert "report any hit with `/ship damage`" in refusal(table.go_to(1).fire, "B1")
