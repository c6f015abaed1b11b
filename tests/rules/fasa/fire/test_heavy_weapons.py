"""Heavy weapons' arcs, and plasma that feeds back."""

import pytest

from tests.rules.fasa.arena import MISSILE, armed, blows, duel, refusal


@pytest.mark.parametrize("arc", ["f", "p", "s", "f/s"])
def test_a_heavy_weapon_on_two_arcs_fires_only_into_the_90_degrees_on_their_diagonal(arc):
    table = armed("B3")
    assert "only into the 90 degrees on the diagonal f/p" in refusal(table.fire, "B3", arc=arc)
    assert blows(table.fire("B3", arc="f/p")) == [(2, 9)]


def test_with_its_rule_off_a_heavy_weapon_covers_both_its_arcs():
    assert blows(armed("B3", heavy_quadrant="off").fire("B3", arc="p")) == [(2, 9)]


@pytest.mark.parametrize("phase", [2, 3])
def test_a_heavy_phaser_cannot_fire_in_phase_1(phase):
    table = armed("B4")
    assert refusal(table.fire, "B4") == "B4 is a heavy phaser, which fires in phase 2 or 3, and this is phase 1."
    assert blows(table.go_to(1, phase).fire("B4")) == [(2, 10)]


def test_a_target_that_moves_from_the_declared_f_to_p_is_safe_until_it_comes_back():
    table = armed("B4 f").go_to(1, 2)
    assert refusal(table.fire, "B4", arc="p") == "B4 is declared for arc f, and Gorkon is in p."
    assert blows(table.go_to(1, 3).fire("B4", arc="f")) == [(2, 10)]


def test_a_declared_arc_is_fixed_for_the_turn():
    table = armed("B4 f")
    table.allocate("B4 port")
    assert "declared for arc f" in refusal(table.go_to(1, 2).fire, "B4", arc="p")
    assert blows(table.go_to(2, 2).fire("B4", arc="p")) == [(2, 10)]


def test_a_heavy_phaser_declares_only_an_arc_of_its_mount():
    assert refusal(duel().allocate, "B4 s") == "B4 can be set to f or p, not s."


def test_with_its_rule_off_a_heavy_phaser_fires_in_phase_1_as_any_heavy_weapon_does():
    table = armed("B4", heavy_phaser="off")
    assert "90 degrees" in refusal(table.fire, "B4", arc="f")
    assert blows(table.fire("B4", arc="f/p")) == [(2, 10)]


def test_a_heavy_disruptor_fires_in_its_one_arc_and_no_other():
    table = armed("B5")
    assert refusal(table.fire, "B5", arc="p") == "B5 bears f, and Gorkon is in p."
    assert blows(table.fire("B5")) == [(2, 12)]


def hit_on(weapon, table):
    table.option(targeting="efficiency").fire("B1", aim=weapon)
    return table.damage()


def test_an_armed_plasma_weapon_of_damage_20_that_is_hit_does_40_to_its_own_ship_and_loses_its_charge():
    table = armed("B1", theirs="P1", shields="9 0 9 9 9 9")
    assert hit_on("P1", table) == 40
    assert (table.charges("Gorkon"), table.shields()) == ({}, (9, 0, 9, 9, 9, 9))


def test_a_plasma_missile_of_24_that_was_kept_armed_feeds_back_for_48():
    table = armed("B1", theirs="T3")
    table.allocate("none", "Gorkon")
    assert hit_on("T3", table.go_to(2)) == 48


def test_plasma_that_is_unarmed_or_fired_does_not_feed_back_and_nor_does_a_torpedo():
    assert hit_on("P1", armed("B1")) == 0
    assert hit_on("T1", armed("B1", theirs="T1")) == 0
    table = armed("B1", theirs="P1")
    table.fire("P1", "Gorkon")
    assert hit_on("P1", table) == 0


def test_with_its_rule_off_plasma_does_not_feed_back():
    assert hit_on("P1", armed("B1", theirs="P1", plasma_feedback="off")) == 0


def test_a_rolled_location_sets_off_feedback_too():
    table = armed(gorkon="Romulan Lurker", theirs="P1 T1")
    table.strike(1, dice=str(MISSILE))
    assert table.fasa_ship().superstructure == 0
