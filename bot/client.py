"""The bot: its parts, and starting and stopping them."""

import asyncio
from pathlib import Path

import discord
from discord.ext import commands

from bot.buttons import Press
from bot.cogs import COMMANDS
from bot.desk import Call
from bot.forms import take_form
from bot.outbox import POSTS_A_SECOND, Outbox
from bot.scheduler import Scheduler
from bot.service import Service, fresh_secret
from bot.store.database import Database
from rules.core.roller import Entropy

# discord.py warns at start-up that voice will not work, which Wardroom never uses.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Wardroom(commands.AutoShardedBot):
    service: Service
    outbox: Outbox
    scheduler: Scheduler

    def __init__(self, path: Path, entropy: Entropy = fresh_secret, posts_a_second: int = POSTS_A_SECOND) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            max_messages=None,
        )
        self._path, self._entropy, self._posts_a_second = path, entropy, posts_a_second
        self._clockwork: asyncio.Task[None] | None = None
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        database = await Database.open(self._path)
        self.service = Service(database, self._on_commit, self._entropy)
        self.scheduler = Scheduler(self.service)
        self.outbox = Outbox(self, database, self.scheduler.wake, self._posts_a_second)
        self._clockwork = asyncio.create_task(self.scheduler.run())
        self.add_dynamic_items(Press)
        await self.outbox.start()
        await self.tree.sync()

    async def on_interaction(self, interaction: Call) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await take_form(interaction)

    def _on_commit(self, channel: int) -> None:
        self.outbox.wake(channel)
        self.scheduler.wake()

    async def stop_work(self) -> None:
        """Stop our own tasks and close the database. What was not yet posted goes out on the next start."""
        if self._clockwork:
            tasks, self._clockwork = [self._clockwork, *self.outbox.tasks()], None
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.service.database.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()
