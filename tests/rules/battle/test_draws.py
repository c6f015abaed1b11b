"""Offering a draw, who shares in one, and conceding."""

import pytest

from bot.messages.pages.battle_status import battle_status
from bot.messages.pages.todo import todo
from bot.messages.render import render
from rules import engine
from rules.battle.events import DrawOffered
from rules.campaign.battles.end import EndBattle, Withdraw
from rules.campaign.battles.tabletop import NextTurn
from tests.rules.fullthrust.arena import FAR_OFF, arena, gorkon, hood
from tests.table import ALICE, BOB, CAROL, duel, events, text


def offered(table):
    (offer,) = events(table.do(Withdraw(draw=True), ALICE), DrawOffered)
    return render(offer)


def labels(posts):
    return [button.label for post in posts for button in post.buttons]


def test_an_offer_mentions_those_who_must_answer_and_its_button_ends_the_battle():
    table = arena()
    post = offered(table)
    assert post.mentions == (BOB.id,)
    assert "already offered" in table.refused(post.buttons[0].target, ALICE)
    table.do(post.buttons[0].target, BOB)
    assert (table.side("Federation").drawn, table.side("Klingon").drawn) == (1, 1)


@pytest.mark.parametrize(("player", "asked"), [(ALICE, False), (BOB, True)])
def test_an_offer_shows_in_the_status_and_waits_in_the_other_sides_todo(player, asked):
    table = arena()
    offered(table)
    view = engine.view(table.campaign, player.id)
    status = battle_status(view, table.battle, table.now)
    assert "Federation offers a draw" in status[0].text
    assert ("Accept draw" in labels(status), "Accept draw" in labels(todo(view, table.now))) == (asked, asked)


@pytest.mark.parametrize("refereed", [True, False])
def test_a_lapse_is_told_and_the_old_button_makes_no_new_offer(refereed):
    table = arena(hood(), FAR_OFF) if refereed else duel()
    post = offered(table)
    assert "has lapsed with turn 1" in text(table.play() if refereed else table.do(NextTurn(), BOB))
    assert "lapsed" in table.refused(post.buttons[0].target, BOB)


def three_sides():
    return arena(hood(), gorkon(), hood(name="Talon", by=CAROL, x=30), carol="Romulan")


@pytest.mark.parametrize("agreed", [True, False])
def test_a_side_that_has_lost_every_ship_has_no_share_in_a_draw(agreed):
    table = three_sides()
    table.hit("Talon", 40, by="Hood")
    assert offered(table).mentions == (BOB.id,)
    entry = table.do(Withdraw(draw=True), BOB) if agreed else table.do(EndBattle())
    assert "A draw for Federation and Klingon, and a defeat for Romulan" in text(entry)
    sides = map(table.side, ("Federation", "Klingon", "Romulan"))
    assert [(side.drawn, side.lost) for side in sides] == [(1, 0), (1, 0), (0, 1)]


def test_the_last_two_sides_draw_if_they_fall_together():
    table = duel()
    table.hit("Gorkon", 16)
    table.hit("Hood", 16)
    table.do(NextTurn(), BOB)
    assert (table.side("Federation").drawn, table.side("Klingon").drawn) == (1, 1)


@pytest.mark.parametrize("battle", [arena, duel])
def test_conceding_asks_first(battle):
    table = battle()
    assert "Klingon loses it" in table.refused(Withdraw(), BOB)
    assert table.battle.conceded == ()
    table.confirm(Withdraw(), BOB)
    assert table.battle.conceded == (table.side("Klingon").id,)
