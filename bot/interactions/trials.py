"""Answering a command that works with no campaign, and the buttons that try a roll or a draw again."""

import asyncio
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from discord.utils import utcnow

from bot.interactions.context import Context, Interaction, deferred, passes_checks
from bot.messages.post import Button, Post
from bot.messages.render import render
from bot.services.component_ids import LONGEST_ID, TRIAL_ID, trial_id, trial_in
from bot.services.workers import off_loop
from rules.campaign.fleet.trials import has_campaign, no_campaign, run_trial
from rules.core.dice.trial import Trial
from rules.core.draft import Command
from rules.core.state import View

SECONDS_TO_LOOK = 1
"""Discord waits three for the first answer."""


@dataclass(frozen=True)
class Reply:
    page: Callable[[], Iterable[Post]]
    public: bool


Request = Callable[[View], Command | Trial | Reply]
"""What a command's options mean to this reader. Where there is no campaign, it must not be a `Command`."""


async def answer(interaction: Interaction, request: Request, dice: str | None = None, campaign: int = 0) -> None:
    """Whether a reply is private is fixed when it is deferred, and a refusal must be private.

    So with no campaign to load, the rules run first, and their result is the reply. Otherwise the reply is private,
    and a public result follows it.
    """
    if not campaign and (reply := await _reply_with_no_campaign(Context(interaction), request, dice)):
        async with deferred(interaction, public=reply.public) as context:
            await context.show(reply.page)
        return
    async with deferred(interaction, campaign) as context:
        meant = await off_loop(_meant, context, await context.any_view(), request, dice)
        if isinstance(meant, Command):
            await context.acknowledge(await context.submit(meant))
            return
        if meant.public:
            await context.send([Post("✓ Posted for the table.")])
            context.public = True
        await context.show(meant.page)


async def _reply_with_no_campaign(context: Context, request: Request, dice: str | None) -> Reply | None:
    """A refusal, a fault or a slow database is left for the private reply to meet again, and to report."""
    with suppress(Exception):
        async with asyncio.timeout(SECONDS_TO_LOOK):
            if await context.is_in_a_campaign():
                return None
        meant = _meant(context, no_campaign(context.author.id, utcnow()), request, dice)
        return meant if isinstance(meant, Reply) else None
    return None


def _meant(context: Context, view: View, request: Request, dice: str | None) -> Command | Reply:
    meant = request(view)
    if not isinstance(meant, Trial):
        return meant
    result = run_trial(view, meant, context.author, utcnow(), context.interaction.client.trial_entropy, dice)
    fitting = (each for each in result.again if len(trial_id(context.campaign or 0, each.trial)) <= LONGEST_ID)
    buttons = tuple(Button(label=each.label, target=each.trial, main=not n) for n, each in enumerate(fitting))
    what = "A trial: unrecorded, and it changes nothing" if has_campaign(view) else "Unrecorded"
    posts = [*map(render, result.events), Post(f"-# {what}.", buttons=buttons)]
    return Reply(lambda: posts, public=not result.private)


async def take_trial(interaction: Interaction) -> None:
    data: Any = interaction.data
    if (id := re.fullmatch(TRIAL_ID, data["custom_id"])) and await passes_checks(interaction):
        await answer(interaction, lambda view: trial_in(id), campaign=int(id["campaign"]))
