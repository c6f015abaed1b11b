"""Turns with nothing to decide. A heavy cruiser has thrust 4, and its A battery reaches 36 MU."""

from math import dist

import pytest

from bot.messages.render import render
from bot.reports.public_messages import public_messages
from bot.reports.turn_post import turn_posts
from rules.battle.approach.events import TurnsFlown
from rules.battle.events import MapShown, OrdersCalled, ShipFell
from rules.battle.maps.hex_map_view import HexMapShown
from rules.campaign.battles.order_commands import Ready
from rules.campaign.battles.resolve import MOST_FLOWN
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import LeaveSide
from rules.core.ships import State
from tests.rules.fullthrust.arena import Arena, arena, gorkon, hood
from tests.rules.starcruiser import arena as hexes
from tests.table import ALICE, BOB, events

CLOSING = "close on Gorkon", "close on Hood"


def apart(**options):
    return arena(hood(), gorkon(y=80), **options)


def test_the_approach_is_flown_at_once_and_told_in_one_post():
    table = apart()
    entry = table.play(*CLOSING)
    gaps = [dist(*(mark.at for mark in event.chart.marks)) for event in events(entry, MapShown)]
    assert gaps[-2] > 36 >= gaps[-1]
    assert events(entry, TurnsFlown) == [TurnsFlown(first=2, last=len(gaps))]
    assert [call.turn for call in events(entry, OrdersCalled)] == [len(gaps) + 1]
    assert events(entry, MapShown)[-1].chart.marks[0].trail[0] == (0, 0)
    (message,) = public_messages(entry, table.campaign)
    assert f"Turns 2 to {len(gaps)} are flown at once" in message.model_dump_json()


def test_with_two_calls_a_turn_both_are_flown():
    one, two = apart(), apart(pace="two")
    for table in (one, two):
        table.play(*CLOSING)
    assert (two.call.turn, two.call.asks, two.battle.flown) == (one.call.turn, "fire", one.battle.flown)


@pytest.mark.parametrize("by_hand", ["+4", "hold", None])
def test_a_player_who_steers_by_hand_is_called_for_every_turn(by_hand):
    table = apart()
    table.play("close on Gorkon", by_hand)
    assert table.call.turn == 2


def test_no_turn_is_flown_while_sheets_are_hidden():
    table = apart(sensors="on")
    table.play(*CLOSING)
    assert table.call.turn == 2


@pytest.mark.parametrize("range_of_the_cloaked_ship", [20, 90])
def test_no_turn_is_flown_while_a_ship_is_cloaked_wherever_it_is(range_of_the_cloaked_ship):
    table = Arena()
    table.bring('[[design]]\nname = "Ghost"\nmass = 36\nthrust = 4\nsystems = ["basic cloak", "C"]')
    fleets = hood("Frigate"), gorkon("Frigate", y=80), gorkon("Ghost", x=range_of_the_cloaked_ship, y=40, name="Kang")
    for ship in fleets:
        table.commission(ship.name, ship.design, ship.by)
    table.do(StartBattle())
    for ship in fleets:
        table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=0))
    seen = table.fork()
    seen.play("close on Gorkon", "all: close on Hood")
    table.play("close on Gorkon", "all: close on Hood\nKang: cloak")
    assert table.call.turn == 2 < seen.call.turn


def test_flown_turns_do_not_use_up_the_limit():
    table = apart(battle_turns=2)
    table.play(*CLOSING)
    assert table.call.turn > 2
    table.play(bob=None)
    assert not table.battle.open


def test_fleets_that_never_meet_are_called_again_and_their_flown_turns_are_not_quiet_ones():
    table = apart()
    table.play("keep 80 from Gorkon", "keep 80 from Hood")
    assert table.call.turn == 2 + MOST_FLOWN
    assert table.battle.turns_since(1) == 1


def test_a_ship_that_is_about_to_leave_the_table_calls_its_player():
    table = arena(hood(x=10, course=3, velocity=24), gorkon(x=-30, course=9))
    table.play("keep 60 from Gorkon", "keep 60 from Hood")
    assert table.call.turn < 2 + MOST_FLOWN
    assert "You are not Ready yet" in table.refused(Ready(), ALICE)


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
    assert len(events(flown, HexMapShown)) == 2


def test_news_of_a_later_turn_is_not_put_under_the_first_ones_title():
    table = searching(computer=True)
    _, flown = table.wait(seconds=0)
    public = [event for event in flown.events if event.audience is None]
    lost = ShipFell(ship=table.ship("Hood").ref, state=State.DESTROYED)
    quiet, eventful = (turn_posts(told, render)[0].title for told in (public, [*public, lost]))
    assert quiet.endswith("turn 1: the Native's move")
    assert eventful.endswith(f"turns 1 to {table.call.turn - 1}")


def test_on_hexes_nothing_is_flown_against_a_player_who_would_learn_that_they_are_unseen():
    table = searching(computer=False)
    table.wait(seconds=0)
    table.order("go to 0, 150", BOB, ready=True)
    table.wait(seconds=0)
    assert (table.call.turn, table.called) == (2, ["Hood"])
