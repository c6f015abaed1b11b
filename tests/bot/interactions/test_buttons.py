"""No button is offered that can only refuse."""

from rules.battle.events import DecisionAsked, OrdersCalled
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.tabletop import NextTurn, Resolve
from tests.buttons import dead_buttons
from tests.rules.fullthrust.arena import FAR_OFF, arena, gorkon, hood
from tests.table import ALICE, BOB, CAROL, duel, events


def dead(table):
    return list(dead_buttons(table.campaign, table.journal))


def test_in_a_refereed_battle_with_onlookers_a_beaten_side_and_an_offer_of_a_draw():
    table = arena(hood(), gorkon(), hood(name="Talon", by=CAROL, x=30), carol="Romulan")
    table.play()
    assert dead(table) == []
    table.hit("Talon", 40, by="Hood")
    table.do(Withdraw(draw=True), ALICE)
    assert dead(table) == []


def test_a_decision_that_the_end_of_the_turn_settles_is_never_asked():
    table = duel(points={"captain": 120}, thresholds="dice")
    table.hit("Hood", 11, dice="6 6 6")
    assert (bool(table.decision), dead(table)) == (True, [])
    entry = table.do(NextTurn(), BOB)
    assert (events(entry, DecisionAsked), dead(table)) == ([], [])


def test_a_late_move_that_the_umpire_resolves_is_never_called_for():
    table = arena(hood(captain=120), FAR_OFF)
    table.order("NA")
    entry = table.do(Resolve())
    assert ([call.turn for call in events(entry, OrdersCalled)], dead(table)) == ([2], [])


def test_a_button_that_has_gone_stale_is_found():
    table = arena()
    table.play()
    called = list(table.journal)
    table.play()
    assert any(line.startswith("Ready, in the channel") for line in dead_buttons(table.campaign, called))
