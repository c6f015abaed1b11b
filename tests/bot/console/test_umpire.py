"""The umpire's routine, by tap."""

from random import Random

import discord
import pytest

from bot.messages.play import UMPIRE_TOPIC
from rules.campaign.battles.start import StartBattle
from rules.campaign.players import LeaveSide
from tests.bot.console.test_decisions import fleets
from tests.bot.console.walking import Console
from tests.bot.helpers import CREATE, assert_within_discords_limits, public
from tests.table import ALICE, BOB, UMPIRE, Table


def test_it_says_who_is_waited_for_and_which_side_is_vacant():
    table = fleets()
    table.do(StartBattle(name="Mizar"))
    table.do(LeaveSide(), BOB)
    text = Console(table, UMPIRE, UMPIRE_TOPIC).text
    assert "Mizar, turn 1: waits for alice\n" in text
    assert "Nobody plays Klingon" in text


def test_the_week_turns_only_after_a_question_and_only_once():
    table = fleets()
    console = Console(table, UMPIRE, UMPIRE_TOPIC).tap("Turn the week")
    assert table.campaign.week == 1
    again = console.taps["Turn it now"]
    console.send(again)
    console.send(again)
    assert table.campaign.week == 2


def test_a_player_is_not_offered_it():
    assert "Umpire" not in Console(fleets(), ALICE).taps


@pytest.mark.parametrize("opened", [fleets, lambda: Table(scenario="border-war")])
def test_no_ruling_that_is_offered_is_refused(opened):
    table, random = opened(), Random(1)
    console = Console(table, UMPIRE, UMPIRE_TOPIC)
    for _ in range(50):
        console.wander(random, avoid=["Turn the week"] * (table.campaign.week > 2))
    assert {command.kind for command in console.given} >= {"advance", "extend", "pause", "set-option", "award-ship"}


async def post_play(server):
    view = discord.ui.View().add_item(discord.ui.Button(label="Play", custom_id=f"w:1:play:topic={UMPIRE_TOPIC}"))
    view.stop()
    await server.bot.get_partial_messageable(server.channel.id).send("Your turn", view=view)


async def test_a_recent_entry_is_undone(server, say):
    await say(CREATE, "umpire: /umpire option name:sensors value:on", "umpire: /umpire turn pause")
    await post_play(server)
    await say('umpire: click "Play"', 'umpire: click "Undo"', 'umpire: click "Undo 1"')
    assert "Undone" in public(await say('umpire: click "Confirm undo"'))
    info = (await server.bot.service.load(1)).campaign.info
    assert (info.paused_at, info.options.sensors) == (None, True)
    assert_within_discords_limits(server)


async def test_an_umpire_who_plays_is_listed_no_sealed_order_of_another_side(server, say):
    await say(
        f"{CREATE} scenario:neutral-zone",
        "umpire: /campaign join side:Federation",
        "bob: /campaign join side:Klingon",
        "umpire: /umpire battle start",
    )
    await post_play(server)
    await say('umpire: click "Play"')
    before = await say('umpire: click "Undo"')
    await say('bob: /battle orders text:"all: P1" ready:False')
    assert await say('umpire: click "Undo"') == before
    assert "Undo 1" in before[0].buttons
