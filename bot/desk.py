"""Answering an interaction. Every reply goes through here, and is private."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord.utils import utcnow

from bot.limits import require_room
from bot.messages.pages import Confirmation
from bot.messages.post import Button, Post, pack
from bot.messages.story import receipt
from bot.messages.text import bullets, lines, plain, prose
from bot.sending import Attachment, parts_of
from bot.service import Done
from bot.store import campaigns, homes, threads
from bot.store.campaigns import Home, Loaded
from bot.troubles import NETWORK_ERRORS, apology, cause_of
from bot.workers import off_loop
from rules import engine
from rules.core import files
from rules.core.charter import Member
from rules.core.draft import Command, Unconfirmed
from rules.core.journal import Entry
from rules.core.names import tidy
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

if TYPE_CHECKING:
    from bot.client import Wardroom

    Call = discord.Interaction[Wardroom]
else:
    Call = discord.Interaction

log = logging.getLogger(__name__)


def member(user: discord.User | discord.Member, manages: bool = False) -> Member:
    return Member(id=user.id, name=tidy(user.display_name) or user.name, manages=manages)


def refused(refusal: Refusal) -> list[Post]:
    """A sheet's refusal has a line for each of its faults."""
    return [Post(f"⚠ {prose(cause)}") for cause in str(refusal).split("\n")]


class Desk:
    """One interaction, and the campaign that it is about."""

    def __init__(self, interaction: Call, campaign: int | None = None) -> None:
        self.interaction = interaction
        self.service = interaction.client.service
        self.author = member(interaction.user, interaction.permissions.manage_guild)
        self.campaign = campaign
        self.on_failure: Sequence[Post] = ()
        """Said after a refusal or a fault."""
        self.carried_out = False
        self._answered = False

    async def find(self) -> Loaded | None:
        if self.campaign:
            named = await self.service.load(self.campaign)
            if named.home.guild != self.interaction.guild_id:
                raise Refusal("That belongs to a campaign on another server.")
            return named
        channel = self.interaction.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        loaded = await self.service.at(self.interaction.channel_id, parent)
        self.campaign = loaded.id if loaded else None
        return loaded

    async def load(self) -> Loaded:
        if loaded := await self.find():
            return loaded
        raise Refusal("No campaign lives in this channel. Go to its channel, or start one with `/campaign create`.")

    async def view(self) -> View:
        return engine.view((await self.load()).campaign, self.author.id)

    async def battle(self, typed: str | None) -> str | None:
        """The battle that was named, or else the one whose thread this is."""
        if typed is not None or not isinstance(self.interaction.channel, discord.Thread):
            return typed
        id = await threads.battle_in(self.service.database, (await self.load()).id, self.interaction.channel.id)
        return f"#{id}" if id else None

    async def submit(self, command: Command) -> Done:
        if "battle" in type(command).model_fields and not command.model_dump()["battle"]:
            command = command.but(battle=await self.battle(None))
        done = await self.service.submit((await self.load()).id, command, self.author, self.interaction.id)
        self.carried_out = True
        return done

    async def found(
        self, home: Home, command: Command, brought: tuple[Campaign, Sequence[Entry]] = (Campaign({}), ())
    ) -> Done:
        require_room(await homes.open_elsewhere(self.service.database, home.guild, home.channel))
        done = await self.service.found(home, command, self.author, self.interaction.id, brought)
        self.carried_out = True
        return done

    async def acknowledge(self, done: Done) -> None:
        self.campaign = done.loaded.id
        holdup = self.interaction.client.outbox.holdups.get(done.loaded.home.channel)
        delay = [Post(f"Public posts are waiting. {holdup.value}")] if holdup else []
        view = engine.view(done.loaded.campaign, self.author.id)
        await self.show(lambda: [*receipt(done.entry, view), *delay])

    async def say(self, posts: Iterable[Post], attachments: Sequence[Attachment] = ()) -> None:
        await self.show(lambda: posts, attachments)

    async def show(self, page: Callable[[], Iterable[Post]], attachments: Sequence[Attachment] = ()) -> None:
        """Like `say`, for a page that grows with the campaign. It is written off the event loop."""
        for n, message in enumerate(await off_loop(lambda: pack(page()))):
            parts = await parts_of(message.but(calls=()), self.campaign or 0, () if n else attachments)
            if self._answered:
                await self.interaction.followup.send(**parts, ephemeral=True)
            else:
                await self.interaction.edit_original_response(attachments=parts.pop("files"), **parts)
                self._answered = True

    async def ask(self, question: Unconfirmed) -> None:
        number = await campaigns.keep_unconfirmed(self.service.database, (await self.load()).id, question.confirmed)
        button = Button(label=question.label, target=Confirmation(number=number), main=True)
        await self.show(
            lambda: [Post(lines(prose(str(question)), bullets(map(plain, question.details))), buttons=(button,))]
        )

    async def apologise(self, error: Exception) -> None:
        if cause := cause_of(error):
            log.error("An interaction failed in channel %s: %s (%s)", self.interaction.channel_id, cause, error)
        else:
            log.error("An interaction failed in channel %s", self.interaction.channel_id, exc_info=error)
        text = apology(error, self.carried_out)
        try:
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(thinking=True, ephemeral=True)
            await self.say([Post(text), *self.on_failure])
        except NETWORK_ERRORS as again:
            log.warning("Nor could its author be told: %s", again)


@asynccontextmanager
async def answering(interaction: Call, campaign: int | None = None) -> AsyncIterator[Desk]:
    desk, task = Desk(interaction, campaign), asyncio.current_task()
    assert task
    interaction.client.answering.add(task)
    try:
        try:
            # Without `thinking`, a button's "private" reply would overwrite the public message that holds it.
            await interaction.response.defer(thinking=True, ephemeral=True)
        except NETWORK_ERRORS as error:
            await desk.apologise(error)
            # A context manager cannot skip its block, and a command must not run with no way to give its receipt.
            raise asyncio.CancelledError from None
        try:
            try:
                yield desk
            except Unconfirmed as question:
                await desk.ask(question)
            except Refusal as refusal:
                await desk.say([*await off_loop(refused, refusal), *desk.on_failure])
        except Exception as error:  # noqa: BLE001 - it is logged there
            await desk.apologise(error)
    finally:
        interaction.client.answering.discard(task)


async def admitted(interaction: Call) -> bool:
    """Asked before a command or a button does any work. A form was counted when it was opened."""
    try:
        if interaction.client.stopping:
            raise Refusal("Wardroom is being stopped or restarted, so nothing was done. Try again in a minute.")
        interaction.client.throttle.admit(interaction.user.id, utcnow())
    except Refusal as refusal:
        async with answering(interaction) as desk:
            await desk.say(refused(refusal))
        return False
    return True


async def submit(interaction: Call, command: Command) -> None:
    async with answering(interaction) as desk:
        await desk.acknowledge(await desk.submit(command))


async def show(interaction: Call, page: Callable[[View], Iterable[Post]]) -> None:
    async with answering(interaction) as desk:
        await desk.show(partial(page, await desk.view()))


async def download(file: discord.Attachment, largest: int = files.LARGEST_FILE) -> bytes:
    if file.size > largest:
        raise Refusal(f"That file has {file.size:,} bytes; the most is {largest:,}.")
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


async def submit_file(interaction: Call, file: discord.Attachment, command: Callable[[str], Command]) -> None:
    async with answering(interaction) as desk:
        text = await off_loop(files.decode, await download(file))
        await desk.acknowledge(await desk.submit(command(text)))
