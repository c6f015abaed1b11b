"""Turns with nothing to decide. A heavy cruiser has thrust 4, and its A battery reaches 36 MU."""

import pytest

from bot.reports.public_messages import public_messages
from rules.battle.approach.events import TurnsFlown
from rules.battle.events import Charted, OrdersCalled
from rules.battle.hex_map_view import Plotted
from rules.campaign.battles.resolve import MOST_FLOWN
from rules.campaign.players import LeaveSide
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.rules.starcruiser import arena as hexes
from tests.table import BOB, events

CLOSING = "close on Gorkon", "close on Hood"


def apart(**options):
    """From rest they close 8, 16 and 24 MU, and so come in range for turn 4."""
    return arena(hood(), gorkon(y=80), **options)


def test_the_approach_is_flown_at_once_and_told_in_one_post():
    table = apart()
    entry = table.play(*CLOSING)
    assert events(entry, TurnsFlown) == [TurnsFlown(first=2, last=3)]
    assert [(call.turn, call.last_turn) for call in events(entry, OrdersCalled)] == [(4, 14)]
    assert events(entry, Charted)[-1].chart.marks[0].trail[0] == (0, 0)
    (message,) = public_messages(entry, table.campaign)
    assert "Turns 2 to 3 are flown at once" in message.model_dump_json()


def test_with_two_calls_a_turn_both_are_flown():
    table = apart(pace="two")
    table.play(*CLOSING)
    assert (table.call.turn, table.call.asks, table.battle.flown) == (4, "fire", (2, 3))


@pytest.mark.parametrize("by_hand", ["+4", "hold", None])
def test_a_player_who_steers_by_hand_is_called_for_every_turn(by_hand):
    table = apart()
    table.play("close on Gorkon", by_hand)
    assert table.call.turn == 2


def test_no_turn_is_flown_while_sheets_are_hidden():
    table = apart(sensors="on")
    table.play(*CLOSING)
    assert table.call.turn == 2


def test_flown_turns_do_not_use_up_the_limit():
    table = apart(battle_turns=2)
    table.play(*CLOSING)
    assert table.call.turn == 4
    table.play(bob=None)
    assert not table.battle.open


def test_fleets_that_never_meet_are_called_again_and_their_flown_turns_are_not_quiet_ones():
    table = apart()
    table.play("keep 80 from Gorkon", "keep 80 from Hood")
    assert table.call.turn == 2 + MOST_FLOWN
    assert table.battle.turns_since(1) == 1


def test_a_ship_that_is_about_to_leave_the_table_calls_its_player():
    safe = arena(hood(x=30, course=3), gorkon(x=-30, course=9))
    table = arena(hood(x=20, course=3, velocity=14), gorkon(x=-30, course=9))
    for each in (table, safe):
        each.play("keep 60 from Gorkon", "keep 60 from Hood")
    assert table.call.turn == 2 < safe.call.turn


def searching(computer):
    table = hexes.arena(hexes.hood("Wombat"), hexes.gorkon(y=200))
    if computer:
        table.do(LeaveSide(), BOB)
    table.order("go to 0, 14", ready=True)
    return table


def test_on_hexes_a_search_against_the_computer_is_flown_until_the_ship_arrives():
    table = searching(computer=True)
    _, flown = table.wait(seconds=0)
    assert (table.position().at, table.called) == ((0, 14), ["Hood"])
    assert table.battle.flown == tuple(range(2, table.call.turn))
    assert len(events(flown, Plotted)) == 2


def test_on_hexes_nothing_is_flown_against_a_player_who_would_learn_that_they_are_unseen():
    table = searching(computer=False)
    table.wait(seconds=0)
    table.order("go to 0, 150", BOB, ready=True)
    table.wait(seconds=0)
    assert (table.call.turn, table.called) == (2, ["Hood"])
