"""The console's own workings, on screens that belong to no game."""

import discord
import pytest

from bot.console import topics
from bot.console.address import ITEM_KEY, MOST_STEPS, ROW_KEY, STEP
from bot.console.home import Topic
from bot.console.layout import custom_id
from bot.console.screen import BACK, Link, Row, Screen, buttons
from bot.sandbox import simcord_patches
from rules.campaign.chat import RollDice
from rules.campaign.lifecycle import Close
from rules.campaign.umpire.clock import Advance
from rules.core.choices import Checkbox, Checklist, Choice, Menu, Prompt
from tests.bot.helpers import CREATE, assert_within_discords_limits, pressing, public


def roll(reason):
    return RollDice(dice="d6", reason=reason)


def week_topic(view, now):
    forty = Menu("Forty", lambda: (Choice(f"Ship {n}", roll(f"ship {n}")) for n in range(1, 41)))
    boxes = Checklist(
        "Party",
        lambda: (Checkbox(f"Officer {n}", str(n), chosen=n == 30) for n in range(1, 31)),
        lambda values: roll(" ".join(values)),
        most=3,
    )
    inner = Link("Inner", lambda: Screen(lambda: "inner", [buttons(BACK)]))
    words = Prompt("Roll any", "Which dice?", lambda typed: RollDice(dice=typed))
    more = Row("More", lambda: (inner, words, Menu("Rare", lambda: [Choice("Rare roll", roll("rare"))])))
    last = buttons(Choice("Advance", Advance()), Choice("End", Close()), Choice("Bad", RollDice(dice="many")))
    screen = Screen(lambda: f"week {view.week}", [forty, boxes, more, last])
    yield Topic(Link("Week", lambda: screen, key=f"week-{view.week}"), due=True)


@pytest.fixture
async def opened(server, say, monkeypatch):
    monkeypatch.setattr(topics, "SOURCES", (week_topic,))
    await say(CREATE)
    view = discord.ui.View().add_item(discord.ui.Button(label="Play", custom_id="w:1:play:"))
    view.stop()
    await server.bot.get_partial_messageable(server.channel.id).send("Your turn", view=view)
    server.news()
    (console,) = await say('umpire: click "Play"')
    return console


async def test_play_opens_a_private_message_that_each_tap_edits(opened, say, server):
    assert (opened.to, opened.text, opened.edited) == ("umpire", "week 1", False)
    (inner,) = await say('umpire: choose "Inner"')
    assert (inner.to, inner.text, inner.edited, inner.menus) == ("umpire", "inner", True, ())
    (back,) = await say("restart", 'umpire: click "‹ Back"')
    assert (back.text, back.edited) == ("week 1", True)
    assert_within_discords_limits(server)


async def test_the_fortieth_can_be_chosen(opened, say):
    assert opened.menus[0].options[-2:] == ("Ship 23", "More ›")
    assert "for ship 40" in public(await say('umpire: choose "More ›"', 'umpire: choose "Ship 40"'))


async def test_several_are_picked_at_once_and_those_on_another_page_are_kept(opened, say):
    assert "for 2 5 30:" in public(await say('umpire: choose "Officer 2" "Officer 5"'))
    (too_many,) = await say('umpire: choose "Officer 1", "Officer 2", "Officer 3"')
    assert too_many.text.startswith("Pick from 1 to 3.")


async def test_a_choice_one_menu_down_leads_back_with_its_receipt(opened, say):
    (rare,) = await say('umpire: choose "Rare"')
    assert [menu.options for menu in rare.menus] == [("Rare roll",)]
    console, _ = await say('umpire: choose "Rare roll"')
    assert console.text.startswith("✓")
    assert console.menus == opened.menus


async def test_a_choice_that_needs_words_opens_a_form_and_gives_back_what_is_refused(opened, say):
    assert "rolls 2d8" in public(await say('umpire: choose "Roll any"', 'umpire: submit "2d8"'))
    console, given_back = await say('umpire: choose "Roll any"', 'umpire: submit "lots"')
    assert (console.edited, console.text[0]) == (True, "⚠")
    assert "lots" in given_back.text


async def test_an_old_console_says_that_the_turn_has_moved_on_and_does_nothing(opened, say):
    (console,) = await say("umpire: /umpire turn advance", 'umpire: click "Advance"')
    assert "moved on" in console.text
    assert console.text.endswith("week 2")


async def test_two_taps_at_once_do_not_turn_two_weeks(opened, server):
    tap = pressing(server, "umpire", "Advance")
    await simcord_patches.at_once(server.env, tap, tap)
    assert (await server.bot.service.load(1)).campaign.week == 2


async def test_a_command_that_asks_first_asks_in_the_console(opened, say, server):
    (question,) = await say('umpire: click "End"')
    assert question.edited
    assert not (await server.bot.service.load(1)).campaign.info.closed
    assert "has ended" in public(await say(f'umpire: click "{question.buttons[-1]}"'))


async def test_a_refusal_is_shown_above_the_screen(opened, say):
    (console,) = await say('umpire: click "Bad"')
    assert console.text.startswith("⚠ ")
    assert console.text.endswith("week 1")


def test_no_custom_id_can_pass_100_characters():
    assert len(custom_id(2**63, "a" * STEP * MOST_STEPS, "a" * ROW_KEY, "a" * ITEM_KEY)) <= 100
    assert len(custom_id(2**63, "a" * STEP * MOST_STEPS, item="!" + "9" * 10)) <= 100
