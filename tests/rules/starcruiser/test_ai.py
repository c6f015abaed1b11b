"""The computer in Star Cruiser."""

import pytest

from bot.games.starcruiser.events.combat import unit_shown
from rules.battle.orders.calls import call_in, waited_for
from rules.campaign.battles.order_commands import Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import AddPlayer, LeaveSide
from rules.starcruiser.events import LasersFired
from tests.table import ALICE, BOB, CAROL, Table, events, text


def picket(**options):
    table = Table(**options)
    for player in (ALICE, BOB):
        table.do(LeaveSide(), player)
    table.do(StartBattle(scenario="kafer-picket"))
    return table


@pytest.mark.parametrize("turn_mode", ["phases", "chits"])
def test_it_finds_the_enemy_and_fights_both_sides_with_guns_and_missiles(turn_mode):
    table = picket(turn_mode=turn_mode)
    while table.battle.open:
        table.wait(hours=24)
    firers = {unit_shown(shot.firer) for entry in table.journal for shot in events(entry, LasersFired)}
    assert firers >= {"a lone Dart", "a lone Barb", "Long Hunger", "Meridian"}
    assert table.battle.winner


def test_a_player_does_not_wait_for_the_computers_deadline():
    table = picket()
    table.do(AddPlayer(member=CAROL, side="Kafer"))
    for turn in (1, 2):
        table.wait(seconds=0)
        call = call_in(table.campaign, table.battle.id)
        assert (call.turn, waited_for(table.campaign, call, table.now)) == (turn, [CAROL.id])
        table.do(Ready(), CAROL)


def test_it_launches_nothing_at_a_ship_that_the_umpire_has_just_removed():
    table = picket()
    table.do(Place(ship="Cold Ember", x=-10, y=2, course=8, velocity=0))
    table.set("Cold Ember", state="destroyed")
    (turn,) = table.wait(hours=24)[-1:]
    assert "Meridian: " in text(turn)
    assert "at Cold Ember" not in text(turn)
