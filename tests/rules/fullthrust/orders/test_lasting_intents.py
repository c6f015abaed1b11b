"""Intents that take many turns: going to a planet, breaking off, and outlasting a missed deadline."""

from math import dist

import pytest

from rules.campaign.battles.order_commands import Ready
from rules.core.ships import State
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.rules.fullthrust.worlds import CONSORT, TERRA, world
from tests.table import ALICE, BOB, text


def carry_on(table):
    """Ready alone, which any warning would stop."""
    table.do(Ready(), ALICE)
    return table.play(bob=None)


def test_go_to_brings_a_ship_to_the_planets_orbit_and_keeps_it_there():
    table = world(TERRA, hood("Brick", x=-30, y=10, velocity=4), gorkon("Brick", x=30, y=20), battle_turns=20)
    assert table.order("Hood: go to terra").saved[0].line == "Hood: go to Terra"
    for _ in range(7):
        carry_on(table)
    assert dist(table.position("Hood").at, (0, 0)) == pytest.approx(12, abs=2)
    assert table.line("Hood") == "Hood: go to Terra"


@pytest.mark.parametrize("pace", ["one", "two"])
def test_a_ship_with_room_breaks_off_by_ftl(pace):
    table = arena(hood(), gorkon("Barge", y=40), pace=pace)
    table.order("break off")
    assert (table.line("Hood"), table.sheet("Hood").jump) == ("Hood: break off", True)
    while table.battle.open:
        assert table.battle.turn <= 2
        entry = carry_on(table)
    assert "Hood jumps to FTL" in text(entry)


@pytest.mark.parametrize("course", [12, 3, 6])
def test_a_ship_that_cannot_jump_breaks_off_over_the_edge_unwarned(dice, course):
    table = arena(hood(course=course, velocity=4), gorkon("Barge", y=15), battle_turns=20)
    table.knock_out("Hood", "FTL")
    dice("off the table", 1)
    table.order("break off")
    while table.battle.open:
        assert table.battle.turn <= 8
        entry = carry_on(table)
    assert "off the table" in text(entry) or "leaves the table" in text(entry)


def test_it_does_not_jump_beside_another_ship():
    table = arena(hood(), gorkon(y=8))
    table.order("break off")
    assert not table.sheet("Hood").jump


def test_a_ship_that_is_driven_back_onto_the_table_leaves_again(dice):
    table = world(None, hood("Brick", velocity=200), CONSORT, gorkon("Brick", y=15), battle_turns=20)
    table.knock_out("Hood", "FTL")
    dice("off the table", 4, 1)
    table.order("Hood: break off")
    for _ in range(12):
        if table.ship("Hood").active:
            table.play()
    assert table.ship("Hood").state is State.WITHDRAWN


def test_a_player_with_intents_is_absent_after_two_missed_deadlines_and_the_stand_in_follows_them():
    table = arena(hood("Barge"), gorkon("Barge", y=60))

    def miss():
        table.do(Ready(), BOB)
        table.wait(hours=table.call.hours)
        return table.line("Hood"), ALICE.id in table.battle.absent

    table.play("close on Gorkon")
    assert miss() == ("Hood: close on Gorkon", False)
    carry_on(table)
    assert miss() == ("Hood: close on Gorkon", False)
    assert miss() == ("Hood: close on Gorkon", True)
