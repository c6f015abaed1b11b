"""The bot: its parts, and starting and stopping them."""

import asyncio
import logging
from itertools import count
from pathlib import Path

import discord
from discord.ext import commands

from bot.chronicle.attachment import public_chronicle
from bot.cogs import COMMANDS
from bot.console.taps import take_tap
from bot.games import registry
from bot.hosting.backups import back_up_daily
from bot.interactions.buttons import ActionButton
from bot.interactions.command_sync import allow_anywhere, sync_if_changed
from bot.interactions.context import Interaction, passes_checks
from bot.interactions.modals import take_form
from bot.interactions.rate_limits import COMMANDS_A_MINUTE, TAPS_FOR_A_COMMAND, Throttle
from bot.interactions.running_bot import RunningBot
from bot.interactions.trials import take_trial
from bot.services.campaigns import CampaignService, fresh_secret
from bot.services.connection import Connection
from bot.services.outbox import POSTS_A_SECOND, Outbox
from bot.services.scheduler import SECONDS_TO_GIVE_WAY, Scheduler
from bot.store.database import Database
from rules.core.dice.roller import Entropy

GAME_REGISTRY = registry
"""Importing it is what installs each game's pages and commands."""
SECONDS_TO_FINISH = 8
"""Docker kills a container ten seconds after asking it to stop."""

log = logging.getLogger(__name__)

# discord.py warns at start-up that voice will not work, which Wardroom never uses.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _Tree(discord.app_commands.CommandTree[RunningBot]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return interaction.type is discord.InteractionType.autocomplete or await passes_checks(interaction)


class Wardroom(RunningBot):
    scheduler: Scheduler

    def __init__(
        self,
        path: Path,
        entropy: Entropy = fresh_secret,
        posts_a_second: int = POSTS_A_SECOND,
        commands_a_minute: int = COMMANDS_A_MINUTE,
        backups: bool = True,
        patience: float | None = SECONDS_TO_GIVE_WAY,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            tree_cls=_Tree,
        )
        self._path, self._entropy, self._posts_a_second = path, entropy, posts_a_second
        self._backups, self._patience = backups, patience
        self._background: list[asyncio.Task[None]] = []
        self.throttle = Throttle(commands_a_minute)
        self.tap_throttle = Throttle(commands_a_minute * TAPS_FOR_A_COMMAND, "taps")
        # Past any campaign's ids, so that even a seeded trial shares no secret with one.
        trials = count(2**63)
        self.trial_entropy = lambda _: entropy(next(trials))
        self.answering = set()
        self.stopping = False
        self.connection = Connection(self)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        database = await Database.open(self._path)
        self.service = CampaignService(database, self._on_commit, self._entropy)
        self.scheduler = Scheduler(self.service, self.answering, self._patience, self.connection)
        self.outbox = Outbox(self, database, self.scheduler.wake, self._posts_a_second, public_chronicle)
        self._background = [asyncio.create_task(self.scheduler.run())]
        if self._backups:
            self._background.append(asyncio.create_task(back_up_daily(self._path)))
        self.add_dynamic_items(ActionButton)
        await self.scheduler.park_unsent()
        await self.outbox.start()
        allow_anywhere(self)
        await sync_if_changed(self, database)

    async def on_shard_connect(self, shard: int) -> None:
        self.connection.shards.add(shard)
        self.outbox.retry()
        self.scheduler.wake()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.connection.shards.discard(shard)
        self.scheduler.lose_touch()

    async def on_ready(self) -> None:
        """Only now can a server that has removed the bot be told from a channel that refuses it."""
        self.outbox.retry()
        self.scheduler.wake()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        for channel in self.outbox.delivery_problems:
            if guild.get_channel(channel):
                self.outbox.wake(channel)
        self.scheduler.wake()

    on_guild_join = on_guild_available

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.scheduler.lose_touch()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.warning("Wardroom has been removed from server %d, so its campaigns' deadlines are held", guild.id)
        self.scheduler.lose_touch()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await take_form(interaction)
        if interaction.type is discord.InteractionType.component:
            await take_trial(interaction)
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await take_tap(interaction)

    def _on_commit(self, channel: int) -> None:
        self.outbox.wake(channel)
        self.scheduler.wake()

    async def stop_work(self) -> None:
        """Finish the commands and posts in hand, and close the database. Other posts go out on the next start."""
        if self._background:
            background, self._background, self.stopping = self._background, [], True
            self.outbox.stop()
            if in_hand := [*self.answering, *self.outbox.tasks()]:
                await asyncio.wait(in_hand, timeout=SECONDS_TO_FINISH)
            tasks = [*background, *in_hand]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.service.database.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()
