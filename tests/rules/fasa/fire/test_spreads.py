"""Weapons that spread their damage over three sides or three phases."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fasa.events import Struck
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.sensors import LockSensors
from tests.rules.fasa.arena import GENERATOR, HULL, WEAPONS, armed, blows, duel, needs, refusal, sent, yard
from tests.table import ALICE, BOB, events


@pytest.mark.parametrize("weapon", ["plasma_disruptor", "disruptor_missile"])
def test_each_flank_takes_a_third_rounded_down_so_10_is_3_4_3(weapon):
    shares = {damage: SPREADS[weapon](damage) for damage in (1, 2, 9, 10, 11)}
    assert shares == {1: (0, 1, 0), 2: (0, 2, 0), 9: (3, 3, 3), 10: (3, 4, 3), 11: (3, 5, 3)}


def test_a_pulse_torpedo_of_10_is_3_3_4_and_one_of_26_is_8_8_10():
    assert [SPREADS["pulse_torpedo"](damage) for damage in (10, 26)] == [(3, 3, 4), (8, 8, 10)]


def test_a_plasma_missile_puts_5_on_each_flank_or_half_of_less_than_10():
    assert [SPREADS["plasma_missile"](damage) for damage in (24, 10, 7)] == [(5, 14, 5), (5, 0, 5), (3, 1, 3)]


@given(st.sampled_from(sorted(SPREADS)), st.integers(1, 999))
def test_no_spread_makes_or_loses_a_point(weapon, damage):
    shares = SPREADS[weapon](damage)
    assert sum(shares) == damage
    assert min(shares) >= 0


def test_a_spread_of_10_on_side_1_puts_3_on_side_6_4_on_side_1_and_3_on_side_2():
    table = armed("B6 10 spread", shields="10").go_to(1, 2)
    table.fire("B6", side=1)
    assert table.shields() == (6, 7, 10, 10, 10, 7)


def test_a_spread_rolls_once_to_hit_and_a_location_for_each_side_that_it_gets_through():
    shot = armed("B6 spread", shields="3 0 0 0 0 0").go_to(1, 3).fire("B6")
    assert len(needs(shot)) == 1
    assert {struck.side: len(struck.dice) for struck in events(shot, Struck)} == {1: 0, 2: 1, 3: 1}


def test_a_range_bonus_is_added_before_the_spread_so_6_and_3_is_3_3_3():
    table = yard()
    table.load(design=[{"name": "Marauder", **HULL, "weapon": [WEAPONS["B6"] | {"bonus": [3, 7, 11]}]}])
    table.commission("Hood", "Marauder")
    table.commission("Gorkon", "Skiff", by=BOB)
    table.fight()
    table.allocate("B1 6 spread")
    assert sorted(blows(table.go_to(1, 2).fire("B1"))) == [(1, 3), (2, 3), (3, 3)]


def test_a_plasma_disruptor_declares_its_spread_to_all_and_waits_for_phase_2():
    table = duel()
    table.allocate("B6 spread")
    assert "Hood declares that B6 will spread" in sent(table.next(), table, BOB)
    assert refusal(table.fire, "B6") == "B6 is declared to spread, so it fires in phase 2 or 3, and this is phase 1."


def test_undeclared_it_is_an_ordinary_beam_that_fires_in_phase_1():
    assert blows(armed("B6").fire("B6")) == [(2, 11)]


def test_a_declared_spread_lapses_when_the_umpire_turns_its_rule_off():
    assert blows(armed("B6 spread").option(plasma_disruptor="off").fire("B6")) == [(2, 11)]


def test_a_disruptor_missile_spreads_10_as_3_4_3_even_in_phase_1():
    assert sorted(blows(armed("T2 spread").fire("T2", side=6))) == [(1, 3), (5, 3), (6, 4)]
    assert blows(armed("T2").fire("T2")) == [(2, 10)]


def test_its_setting_is_not_announced_but_a_sensor_question_finds_it():
    table = duel()
    entries = [table.allocate("T2 spread", "Gorkon"), table.next()]
    assert not any("spread" in sent(entry, table, ALICE) for entry in entries)
    assert "T2 spread" in sent(table.order(LockSensors, target="Gorkon", question="settings"), table, ALICE)


@pytest.mark.parametrize(("missile", "damage"), [("T2", 10), ("T3", 24)])
def test_a_missile_stays_armed_for_nothing_until_it_is_fired(missile, damage):
    table = armed(missile).go_to(3)
    assert table.power("Hood").spent.cost == 0
    assert table.reminders() == [f"{missile} stays armed until it is fired."]
    table.fire(missile)
    assert (table.damage(), table.charges()) == (damage, {})


def test_a_missile_that_is_kept_armed_may_be_set_anew_for_the_next_turn():
    table = armed("T2")
    table.allocate("T2 spread")
    assert len(blows(table.go_to(2).fire("T2"))) == 3


def test_a_plasma_missile_of_24_on_shields_of_2_10_and_0_lets_4_and_5_through():
    table = armed("T3", shields="2 10 0 0 0 0")
    struck = {each.side: each for each in events(table.fire("T3"), Struck)}
    assert {side: each.points - each.shield for side, each in struck.items()} == {1: 0, 2: 4, 3: 5}
    assert struck[3].dice == ()
    assert (table.shields(), table.damage()) == ((0, 0, 0, 0, 0, 0), 9)


def test_a_plasma_missile_always_spreads():
    assert refusal(duel().allocate, "T3 normal") == "T3 can be set to spread, not normal."


@pytest.mark.parametrize("setting", ["T4", "T4 spread"])
def test_a_pulse_torpedo_fires_only_in_phase_1(setting):
    table = armed(setting).go_to(1, 2)
    assert refusal(table.fire, "T4") == "T4 is a pulse torpedo, which fires only in phase 1, and this is phase 2."


def test_unspread_it_does_all_24_at_once():
    table = armed("T4")
    assert (blows(table.fire("T4")), table.phases.pending) == ([(2, 24)], ())


@pytest.mark.parametrize("refresh", ["turn", "phase"])
def test_a_pulse_torpedo_of_24_that_knocks_out_the_generator_lands_8_and_8_more_unshielded(refresh):
    table = armed("T4 spread", shields="5", shield_refresh=refresh)
    entries = [table.fire("T4", dice=f"1 {GENERATOR}"), table.next(), table.next()]
    thirds = [(each.side, each.points, each.shield) for entry in entries for each in events(entry, Struck)]
    assert thirds == [(2, 8, 5), (2, 8, 0), (2, 8, 0)]
    assert (table.damage(), table.phases.pending) == (16, ())


def test_each_third_meets_the_shield_as_it_then_stands():
    table = armed("T4 spread", shields="0 20 0 0 0 0")
    entries = [table.fire("T4"), table.next(), table.next()]
    assert [each.shield for entry in entries for each in events(entry, Struck)] == [8, 8, 4]


def test_a_hit_that_was_rolled_elsewhere_spreads_as_its_sort_of_weapon_does():
    table = armed()
    assert "only in phase 2 or 3, and this is phase 1" in refusal(table.strike, 10, weapon="plasma_disruptor")
    entries = [table.strike(10, weapon="pulse_torpedo"), table.next(), table.next()]
    assert [blows(entry) for entry in entries] == [[(2, 3)], [(2, 3)], [(2, 4)]]
    assert "only in phase 1, and this is phase 3" in refusal(table.strike, 10, weapon="pulse_torpedo")
    assert sorted(blows(table.strike(10, weapon="plasma_disruptor"))) == [(1, 3), (2, 4), (3, 3)]
