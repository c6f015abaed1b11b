"""Answering an interaction. Every reply goes through here, and is private unless it is a result for the table."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord.utils import utcnow

from bot.interactions.command_sync import ANYWHERE
from bot.interactions.rate_limits import require_room
from bot.interactions.running_bot import RunningBot
from bot.messages.button_targets import Confirmation
from bot.messages.entries import receipt
from bot.messages.markdown import bullets, lines, plain, prose
from bot.messages.post import Button, Post, pack
from bot.services.campaigns import Committed
from bot.services.errors import NETWORK_ERRORS, cause_of, error_reply
from bot.services.send_kwargs import Attachment, parts_of
from bot.services.workers import off_loop
from bot.store import channels as store_channels
from bot.store import threads
from bot.store.campaigns import CampaignChannel, Change, Loaded, in_channel
from rules import engine
from rules.campaign.fleet.trials import no_campaign
from rules.core.draft import Command, NeedsConfirmation
from rules.core.english import listed
from rules.core.files import decoding
from rules.core.journal import Entry
from rules.core.names import tidy
from rules.core.participants import Member
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

Interaction = discord.Interaction[RunningBot]

log = logging.getLogger(__name__)


def member(user: discord.User | discord.Member, manages: bool = False) -> Member:
    return Member(id=user.id, name=tidy(user.display_name) or user.name, manages=manages)


def refusal_posts(refusal: Refusal) -> list[Post]:
    """A sheet's refusal has a line for each of its faults."""
    return [Post(f"⚠ {prose(cause)}") for cause in str(refusal).split("\n")]


class Context:
    """One interaction, and the campaign that it is about."""

    def __init__(self, interaction: Interaction, campaign: int | None = None, in_place: bool = False) -> None:
        self.interaction = interaction
        self.service = interaction.client.service
        self.author = member(interaction.user, interaction.permissions.manage_guild)
        self.campaign = campaign
        self.on_failure: Sequence[Post] = ()
        """Said after a refusal or a fault."""
        self.carried_out = False
        self.public = False
        self._answered = in_place

    @property
    def bot_is_member(self) -> bool:
        """False in a direct message, and in a server that only a member's own install reaches."""
        guild = self.interaction.guild_id
        return bool(guild and (self.interaction.is_guild_integration() or self.interaction.client.get_guild(guild)))

    def require_bot(self) -> None:
        if not self.bot_is_member:
            commands = self.interaction.client.tree.walk_commands()
            usable = listed(f"`/{command.qualified_name}`" for command in commands if command.extras.get(ANYWHERE))
            raise Refusal(f"That needs a campaign, in a server that has added Wardroom. Here you can use {usable}.")

    @property
    def _channels(self) -> list[int]:
        channel = self.interaction.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        return [id for id in (self.interaction.channel_id, parent) if id and self.bot_is_member]

    async def is_in_a_campaign(self) -> bool:
        """Quick, since it loads none."""
        return any([await in_channel(self.service.database, channel) for channel in self._channels])

    async def find(self) -> Loaded | None:
        if self.campaign:
            self.require_bot()
            named = await self.service.load(self.campaign)
            if named.home.guild != self.interaction.guild_id:
                raise Refusal("That belongs to a campaign on another server.")
            return named
        loaded = await self.service.at(*self._channels)
        self.campaign = loaded.id if loaded else None
        return loaded

    async def load(self) -> Loaded:
        if loaded := await self.find():
            return loaded
        self.require_bot()
        raise Refusal("No campaign lives in this channel. Go to its channel, or start one with `/campaign create`.")

    async def view(self) -> View:
        return engine.view((await self.load()).campaign, self.author.id)

    async def any_view(self) -> View:
        """For a command that also works where there is no campaign."""
        return await self.view() if await self.find() else no_campaign(self.author.id, utcnow())

    async def battle(self, typed: str | None) -> str | None:
        """The battle that was named, or else the one whose thread this is."""
        if typed is not None or not isinstance(self.interaction.channel, discord.Thread):
            return typed
        id = await threads.battle_in(self.service.database, (await self.load()).id, self.interaction.channel.id)
        return f"#{id}" if id else None

    async def submit(self, command: Command) -> Committed:
        if "battle" in type(command).model_fields and not command.model_dump()["battle"]:
            command = command.replace(battle=await self.battle(None))
        done = await self.service.submit((await self.load()).id, command, self.author, self.interaction.id)
        self.carried_out = True
        return done

    async def create(
        self,
        home: CampaignChannel,
        command: Command,
        brought: tuple[Campaign, Sequence[Entry]] = (Campaign({}), ()),
        earlier: Sequence[Change] = (),
    ) -> Committed:
        self.require_bot()
        require_room(await store_channels.open_elsewhere(self.service.database, home.guild, home.channel))
        done = await self.service.create(home, command, self.author, self.interaction.id, brought, earlier)
        self.carried_out = True
        return done

    async def acknowledge(self, done: Committed) -> None:
        self.campaign = done.loaded.id
        delivery_problem = self.interaction.client.outbox.delivery_problems.get(done.loaded.home.channel)
        delay = [Post(f"Public posts are waiting. {delivery_problem.value}")] if delivery_problem else []
        view = engine.view(done.loaded.campaign, self.author.id)
        await self.show(lambda: [*receipt(done.entry, view), *delay])

    async def send(self, posts: Iterable[Post], attachments: Sequence[Attachment] = ()) -> None:
        await self.show(lambda: posts, attachments)

    async def show(self, page: Callable[[], Iterable[Post]], attachments: Sequence[Attachment] = ()) -> None:
        """Like `send`, for a page that grows with the campaign. It is written off the event loop."""
        for n, message in enumerate(await off_loop(lambda: pack(page()))):
            unmentioned, files = message.replace(mentions=()), () if n else attachments
            parts = await parts_of(unmentioned, self.service.database, self.campaign or 0, self.author.id, files)
            if self._answered:
                await self.interaction.followup.send(**parts, ephemeral=not self.public)
            else:
                await self.interaction.edit_original_response(attachments=parts.pop("files"), **parts)
                self._answered = True

    async def ask(self, question: NeedsConfirmation) -> None:
        button = Button(label=question.label, target=Confirmation(command=question.confirmed), main=True)
        await self.show(
            lambda: [Post(lines(prose(str(question)), bullets(map(plain, question.details))), buttons=(button,))]
        )

    async def report_error(self, error: Exception) -> None:
        if cause := cause_of(error):
            log.error("An interaction failed in channel %s: %s (%s)", self.interaction.channel_id, cause, error)
        else:
            log.error("An interaction failed in channel %s", self.interaction.channel_id, exc_info=error)
        text, self.public = error_reply(error, self.carried_out), False
        try:
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(thinking=True, ephemeral=True)
            await self.send([Post(text), *self.on_failure])
        except NETWORK_ERRORS as again:
            log.warning("Nor could its author be told: %s", again)


@asynccontextmanager
async def deferred(
    interaction: Interaction, campaign: int | None = None, in_place: bool = False, public: bool = False
) -> AsyncIterator[Context]:
    """`in_place` is for a tap that edits its own private message. All that is sent is then a follow-up."""
    context, task = Context(interaction, campaign, in_place), asyncio.current_task()
    assert task
    context.public = public
    interaction.client.answering.add(task)
    try:
        try:
            # Without `thinking`, a button's "private" reply would overwrite the public message that holds it.
            await interaction.response.defer(thinking=not in_place, ephemeral=not public)
        except NETWORK_ERRORS as error:
            await context.report_error(error)
            # A context manager cannot skip its block, and a command must not run with no way to give its receipt.
            raise asyncio.CancelledError from None
        try:
            try:
                yield context
            except NeedsConfirmation as question:
                await context.ask(question)
            except Refusal as refusal:
                await context.send([*await off_loop(refusal_posts, refusal), *context.on_failure])
        except Exception as error:  # noqa: BLE001 - it is logged there
            await context.report_error(error)
    finally:
        interaction.client.answering.discard(task)


async def passes_checks(interaction: Interaction, tap: bool = False) -> bool:
    """Asked before a command or a button does any work. A form was counted when it was opened."""
    try:
        if interaction.client.stopping:
            raise Refusal("Wardroom is being stopped or restarted, so nothing was done. Try again in a minute.")
        throttle = interaction.client.tap_throttle if tap else interaction.client.throttle
        throttle.admit(interaction.user.id, utcnow())
    except Refusal as refusal:
        async with deferred(interaction) as context:
            await context.send(refusal_posts(refusal))
        return False
    return True


async def submit(interaction: Interaction, command: Command) -> None:
    async with deferred(interaction) as context:
        await context.acknowledge(await context.submit(command))


async def show(interaction: Interaction, page: Callable[[View], Iterable[Post]]) -> None:
    async with deferred(interaction) as context:
        await context.show(partial(page, await context.view()))


async def download(file: discord.Attachment, largest: int = decoding.LARGEST_FILE) -> bytes:
    if file.size > largest:
        raise Refusal(f"That file has {file.size:,} bytes; the most is {largest:,}.")
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


async def submit_file(interaction: Interaction, file: discord.Attachment, command: Callable[[str], Command]) -> None:
    async with deferred(interaction) as context:
        text = await off_loop(decoding.decode, await download(file))
        await context.acknowledge(await context.submit(command(text)))
