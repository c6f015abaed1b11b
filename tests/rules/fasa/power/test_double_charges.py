"""The Cardassian spiral wave, B7, of 12; and the Klingon pulse disruptor, B8, of 6."""

import pytest

from rules.fasa.power.commands import Arm
from tests.rules.fasa.arena import HULL, WEAPONS, armed, blows, duel, refusal, yard
from tests.table import BOB


@pytest.mark.parametrize("typed", ["B7 double", "B7 24", "B7 24 double", "B7 12 double"])
def test_a_spiral_wave_of_12_is_double_charged_for_24_power(typed):
    table = armed(typed)
    assert (table.power("Hood").spent.cost, table.charges()) == (24, {"B7": 24})


def test_charged_to_24_it_fires_two_shots_of_12_in_different_phases():
    table = armed("B7 double")
    assert blows(table.fire("B7")) == [(2, 12)]
    assert refusal(table.fire, "B7") == "B7 has fired in phase 1. Its second shot needs another phase."
    assert blows(table.go_to(1, 3).fire("B7")) == [(2, 12)]
    assert table.charges() == {}


@pytest.mark.parametrize(("weapon", "damage"), [("B7", 12), ("B8", 6 + 3)])
def test_a_double_charge_keeps_its_range_bonus_unless_it_is_a_spiral_wave(weapon, damage):
    table = yard()
    table.load(design=[{"name": "Galor", **HULL, "weapon": [WEAPONS[weapon] | {"bonus": [10, 12, 14]}]}])
    table.commission("Hood", "Galor")
    table.commission("Gorkon", "Skiff", by=BOB)
    table.fight()
    table.allocate("B1 double")
    assert blows(table.go_to(1).fire("B1")) == [(2, damage)]


def test_each_shot_has_its_own_roll_and_target():
    table = duel()
    table.undo(next(entry for entry in table.journal if entry.command.kind == "start-battle"))
    table.commission("Kor", "Arsenal", by=BOB)
    table.fight()
    table.allocate("B7 double")
    assert blows(table.go_to(1).fire("B7", range=3, dice="10")) == []
    assert blows(table.go_to(1, 2).fire("B7", target="Kor", range=3, dice="9")) == [(2, 12)]


@pytest.mark.parametrize(("second", "locked"), [((1, 2), 2), ((2, 1), 3)])
def test_a_spiral_wave_is_locked_in_the_turn_after_its_second_shot(second, locked):
    table = armed("B7 double")
    table.fire("B7")
    table.go_to(*second).fire("B7")
    assert table.reminders() == [f"B7 cannot be armed in turn {locked}."]
    assert refusal(table.order, Arm, weapon="B7").startswith(f"B7 cannot be armed in turn {locked}")
    assert refusal(table.go_to(locked).fire, "B7") == f"B7 is locked for turn {locked}, after a double charge."
    assert table.power("Hood").spent.cost == 0
    assert table.go_to(locked + 1).charges() == {"B7": 24}


def test_12_left_unfired_through_the_next_turn_is_lost_and_does_4_to_its_own_ship():
    table = armed("B7 double")
    table.fire("B7")
    assert table.reminders() == ["B7 holds 12. Unfired by the end of turn 2, it does 4 to its own ship."]
    assert (table.go_to(2, 3).charges(), table.damage("Hood")) == ({"B7": 12}, 0)
    assert (table.go_to(3, 0).charges(), table.damage("Hood")) == ({}, 4)


def test_24_never_fired_does_8_through_any_shield_at_the_end_of_turn_2_and_locks_nothing():
    table = duel()
    table.allocate("B7 double", shields="10")
    assert table.go_to(2, 3).damage("Hood") == 0
    assert table.go_to(3, 0).damage("Hood") == 8
    assert table.go_to(3).charges() == {"B7": 24}


def test_decay_does_at_least_1():
    assert armed("B7 1 double").go_to(3, 0).damage("Hood") == 1


def test_a_single_charge_is_not_held_and_neither_locks_nor_decays():
    table = armed("B7")
    assert table.go_to(2, 0).charges() == {}
    table.go_to(2).fire("B7")
    assert (table.go_to(3).charges(), table.damage("Hood")) == ({"B7": 12}, 0)


def test_the_24_power_of_a_double_charge_is_free_for_other_uses_in_the_next_turn():
    table = armed("B7 double")
    table.allocate(movement=100)
    assert table.go_to(2).power("Hood").spent.movement == 100


@pytest.mark.parametrize(
    ("charged", "fired", "damage"),
    [
        ("B7 double", 0, 24),
        ("B7 double", 1, 12),
        ("B7", 0, 0),
        ("B8 double", 0, 6),
        ("B8 double", 1, 6),
        ("B8 double", 2, 0),
        ("B8", 0, 0),
    ],
)
def test_when_hit_a_spiral_wave_does_all_it_holds_and_a_pulse_disruptor_one_shot(charged, fired, damage):
    table = armed("B1", theirs=charged, targeting="efficiency")
    for _ in range(fired):
        table.fire(charged[:2], "Gorkon")
    table.fire("B1", aim=charged[:2])
    assert table.damage() == damage


def test_a_pulse_disruptor_fires_both_shots_in_one_phase_or_in_two():
    assert blows(armed("B8 double").fire("B8 B8")) == [(2, 6), (2, 6)]
    table = armed("B8 double")
    assert blows(table.fire("B8")) + blows(table.go_to(1, 3).fire("B8")) == [(2, 6), (2, 6)]
    assert "B8 has no charge" in refusal(table.fire, "B8")


def test_an_unfired_pulse_disruptor_loses_its_charge_harmlessly_is_locked_in_turn_2_and_free_in_turn_3():
    table = armed("B8 double")
    assert table.charges() == {"B8": 12}
    assert table.go_to(2).charges() == {}
    assert refusal(table.fire, "B8") == "B8 is locked for turn 2, after a double charge."
    assert (table.go_to(3).charges(), table.damage("Hood")) == ({"B8": 12}, 0)


def test_a_single_charge_of_a_pulse_disruptor_locks_nothing():
    assert armed("B8").go_to(2).charges() == {"B8": 6}


def test_an_ordinary_beam_cannot_be_double_charged():
    assert refusal(duel().allocate, "B1 double") == "B1 can be set to normal, not double."
    assert refusal(duel().allocate, "B1 20") == "B1 takes 1 to 10 power, not 20."
