"""Opening the console, and answering a tap in it."""

import asyncio
import re
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from discord.utils import utcnow

from bot.console.address import PROMPT
from bot.console.forms import show_prompt
from bot.console.layout import CONSOLE_ID, Layout, TapButton, custom_id
from bot.console.navigation import CHANGED, Meaning, Navigator, Tap
from bot.console.notices import result, stuck_posts
from bot.console.sending import DrawnScreen, drawn, show
from bot.console.setup.create import GUIDED_CREATE
from bot.console.standalone import standalone_of
from bot.interactions.context import Context, Interaction, deferred, passes_checks, refusal_posts
from bot.interactions.last_look import looking
from bot.interactions.page_handlers import open_page
from bot.messages.markdown import bullets, lines, plain, prose
from bot.messages.orders import given_back
from bot.messages.play import Play
from bot.services.campaigns import Committed
from bot.services.workers import off_loop
from bot.store import buttons
from rules import engine
from rules.core.draft import Command, NeedsConfirmation
from rules.core.model import Tagged, load_tagged
from rules.core.refusal import Refusal

CONFIRMED = "!"
SET_UP = GUIDED_CREATE
"""Importing it is what registers it."""

_players: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
"""A player's taps are answered in turn, so that Faster pressed twice is twice as fast."""


@open_page.register
async def _(page: Play, context: Context) -> None:
    view, campaign = await context.view(), (await context.load()).id
    stuck = await stuck_posts(context, view)

    def first_screen(news: str) -> DrawnScreen:
        navigator = Navigator(view, utcnow(), campaign)
        meaning = navigator.topic(page.topic)
        return drawn(navigator.layout(replace(meaning, notice=lines(stuck, news, meaning.notice))))

    async with looking(context) as missed:
        await show(context, await off_loop(lambda: first_screen(missed.notice(utcnow()))))


async def take_tap(interaction: Interaction) -> None:
    data: Any = interaction.data
    id = re.fullmatch(CONSOLE_ID, data["custom_id"])
    if id is None or not await passes_checks(interaction, tap=True):
        return
    typed = data["components"][0]["component"]["value"] if "components" in data else None
    owner, tap = id["owner"], Tap(id["address"], id["row"], id["item"], data.get("values"), typed)
    if typed is None and tap.key.startswith(PROMPT) and await show_prompt(interaction, owner, tap):
        return
    if not owner.isdigit():
        await _take_standalone_tap(interaction, owner, tap)
        return
    campaign = int(owner)
    async with (
        deferred(interaction, campaign, in_place=True) as context,
        _players.setdefault((campaign, context.author.id), asyncio.Lock()),
    ):
        context.on_failure = given_back(typed) if typed else ()
        await show(context, await _answer(context, campaign, tap))
        if typed and not context.carried_out:
            await context.send(context.on_failure)


async def _take_standalone_tap(interaction: Interaction, owner: str, tap: Tap) -> None:
    async with (
        deferred(interaction, in_place=True) as context,
        _players.setdefault((0, context.author.id), asyncio.Lock()),
    ):
        standalone, state = standalone_of(owner)
        await show(context, await off_loop(drawn, await standalone.answer(context, state, tap)))


async def _answer(context: Context, campaign: int, tap: Tap) -> DrawnScreen:
    view, now = await context.view(), utcnow()
    if tap.item.startswith(CONFIRMED):
        meaning = await _confirmed(context, campaign, tap)
    else:
        meaning = await off_loop(lambda: Navigator(view, now, campaign).meaning(tap))
    done: Committed | None = None
    try:
        done = await context.submit(meaning.command) if meaning.command else None
    except NeedsConfirmation as question:
        return await _question(context, campaign, question, tap, meaning)
    except Refusal as refusal:
        meaning = Meaning(tap.address, notice=lines(*(post.text for post in refusal_posts(refusal))))

    def next_screen() -> DrawnScreen:
        if done is None:
            return drawn(Navigator(view, now, campaign).layout(meaning))
        after = engine.view(done.loaded.campaign, view.user)
        told = "" if meaning.quiet else result(done.entry, after)
        return drawn(Navigator(after, now, campaign).layout(replace(meaning, notice=told)))

    return await off_loop(next_screen)


async def _question(
    context: Context, campaign: int, question: NeedsConfirmation, tap: Tap, meaning: Meaning
) -> DrawnScreen:
    number = await buttons.keep(context.service.database, campaign, context.author.id, question.confirmed)
    agree = TapButton(question.label, custom_id(campaign, meaning.address, item=f"{CONFIRMED}{number}"), main=True)
    back = TapButton("‹ Back", custom_id(campaign, tap.address))
    return DrawnScreen(
        Layout(lines(prose(str(question)), bullets(map(plain, question.details))), None, [[back, agree]]), None
    )


async def _confirmed(context: Context, campaign: int, tap: Tap) -> Meaning:
    number = int(tap.item.removeprefix(CONFIRMED))
    stored = await buttons.find(context.service.database, campaign, context.author.id, number)
    command = load_tagged(Tagged, stored) if stored else None
    return Meaning(tap.address, command) if isinstance(command, Command) else Meaning(tap.address, notice=CHANGED)
