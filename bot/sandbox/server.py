"""One simulated server with one channel, its members, and the bot."""

import hashlib
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend.models import Message

from bot.client import Wardroom
from bot.hosting.log_setup import RedactingFormatter, redacted
from bot.sandbox import simcord_patches
from bot.services.campaigns import fresh_secret
from bot.store.database import Database

GUILD = 700_000_000_000_000_001
CHANNEL = 700_000_000_000_000_002
MANAGER = "umpire"
CLOCK_NOTE = "sandbox clock"
SETTLE_SECONDS = 8
"""The simulator waits out any shorter sleep in real time."""
UNPACED = 1_000_000
"""A script gives its commands, and gets its posts, at one instant."""
BUTTON, SELECT_MENU = discord.ComponentType.button.value, discord.ComponentType.select.value


@dataclass(frozen=True)
class SentMenu:
    placeholder: str
    options: tuple[str, ...]
    descriptions: tuple[str, ...]


@dataclass(frozen=True)
class SentMessage:
    """A message as a member would see it. `to` is a member's name, or `everyone`."""

    to: str
    text: str
    buttons: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    pinged: tuple[int, ...] = ()
    menus: tuple[SentMenu, ...] = ()
    content: str = ""
    """The part of `text` that a phone's notification previews."""
    edited: bool = False


def _enabled(message: Message, type: int) -> list[dict[str, Any]]:
    components = (each for row in message.components for each in row.get("components", ()))
    return [each for each in components if each["type"] == type and not each.get("disabled")]


def _sent_menu(menu: dict[str, Any]) -> SentMenu:
    labels = tuple(option["label"] for option in menu["options"])
    descriptions = tuple(option.get("description") or "" for option in menu["options"])
    return SentMenu(menu.get("placeholder") or "", labels, descriptions)


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.setFormatter(RedactingFormatter())
        self.texts: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.texts.append(self.format(record))


def _stand_in() -> discord.Client:
    """Holds the simulator's connection while the bot is down."""
    return discord.AutoShardedClient(intents=discord.Intents(guilds=True))


class SimServer:
    def __init__(self, env: simcord.Env, path: Path, seed: int | None, threads: bool) -> None:
        self.env = env
        self.path = path
        self.bot: Wardroom | None = None
        self.members: dict[str, simcord.MemberActor] = {}
        self.guild = env.create_guild("Wardroom", id=GUILD)
        with simcord_patches.with_id(env, CHANNEL):
            self.channel = self.guild.create_text_channel("campaign")
        self._managers = self.guild.create_role("Umpire", permissions=discord.Permissions(manage_guild=True))
        # The demo's page shows one channel, and a script speaks in one, so there battles get no thread.
        if not threads:
            env.inject_error("POST", "/channels/*/messages/*/threads", status=403, code=50013, times=None)
        self.forms: dict[str, simcord.InteractionResult] = {}
        """The form that each member has open."""
        self._seed = seed
        self._errors = _Errors()
        self._reported: dict[int, object] = {}
        """Each message's embeds as last reported. An edit replaces that list."""

    @classmethod
    @asynccontextmanager
    async def open(
        cls, path: Path, seed: int | None = None, now: datetime | None = None, threads: bool = False
    ) -> AsyncIterator["SimServer"]:
        """The clock starts at `now`, or where the database left it, or on the first of January 2026."""
        simcord_patches.speed_up()
        database = await Database.open(path)
        left_at = await database.note(CLOCK_NOTE)
        await database.close()
        # A moment later, or this run's interaction ids would repeat the last one's.
        now = now or (datetime.fromisoformat(left_at) + timedelta(milliseconds=2) if left_at else None)
        env = simcord_patches.PatientEnv(_stand_in(), settle_timeout=SETTLE_SECONDS, shard_count=1)
        await env.start()
        server = cls(env, path, seed, threads)
        logging.getLogger().addHandler(server._errors)
        try:
            await server.restart(down=now - env.now() if now else timedelta(0))
            yield server
        finally:
            logging.getLogger().removeHandler(server._errors)
            await server._stop()
            await env.shutdown()

    def _secret(self, id: int) -> bytes:
        return fresh_secret(id) if self._seed is None else hashlib.sha256(f"{self._seed}:{id}".encode()).digest()

    async def _stop(self) -> None:
        if bot := self.bot:
            self.bot = None
            try:
                await bot.service.database.set_note(CLOCK_NOTE, self.env.now().isoformat())
            finally:
                await bot.stop_work()

    async def restart(self, down: timedelta = timedelta(0)) -> None:
        await self._stop()
        if down > timedelta(0):
            await self.env.restart_bot(_stand_in())
            await self.env.advance_time(down.total_seconds())
        # A wait that ran out would move the simulated clock, so a slow machine would change the times on record.
        bot = Wardroom(self.path, self._secret, UNPACED, UNPACED, backups=False, patience=None)
        await self.env.restart_bot(bot)
        self.bot = bot

    async def wait(self, time: timedelta) -> None:
        while time > timedelta(0):
            await self.env.advance_time(min(time, timedelta(days=1)).total_seconds())
            time -= timedelta(days=1)

    def member(self, name: str, manages: bool = False) -> simcord.MemberActor:
        """Anyone named is a member, with an id that depends on their name alone. `manages` counts the first time."""
        if name not in self.members:
            with simcord_patches.with_id(self.env, 10**17 + int(hashlib.sha256(name.encode()).hexdigest()[:14], 16)):
                user = self.env.create_user(name)
            roles = [self._managers] if manages or name == MANAGER else []
            self.members[name] = self.guild.add_member(user, roles=roles)
        return self.members[name]

    def _newest_first(self, name: str, type: int) -> Iterator[tuple[simcord.ResponseMessage, dict[str, Any]]]:
        for message in reversed(simcord_patches.stored_messages(self.env)):
            if message.visible_to(self.member(name).id):
                yield from ((simcord.ResponseMessage(self.env, message), each) for each in _enabled(message, type))

    def newest_button(self, name: str, label: str) -> tuple[simcord.ResponseMessage, str] | None:
        """The message and custom id of the newest button with this label that the member can see."""
        buttons = self._newest_first(name, BUTTON)
        return next(
            ((m, each["custom_id"]) for m, each in buttons if each["label"].casefold() == label.casefold()), None
        )

    def newest_menu(self, name: str, labels: Sequence[str]) -> tuple[simcord.ResponseMessage, str, list[str]] | None:
        """Likewise for a select menu that has all of these options, with their values."""
        for message, menu in self._newest_first(name, SELECT_MENU):
            values = {option["label"].casefold(): option["value"] for option in menu["options"]}
            if all(label.casefold() in values for label in labels):
                return message, menu["custom_id"], [values[label.casefold()] for label in labels]
        return None

    def news(self) -> list[SentMessage]:
        """All that has been sent or edited since this was last asked."""
        fresh = [m for m in simcord_patches.stored_messages(self.env) if self._reported.get(m.id) is not m.embeds]
        sent = [self._as_sent(message) for message in fresh]
        self._reported.update((message.id, message.embeds) for message in fresh)
        return sent

    def _as_sent(self, message: Message) -> SentMessage:
        reader = (name for name, member in self.members.items() if message.visible_to(member.id))
        embeds = (embed.get(part) for embed in message.embeds for part in ("title", "description"))
        return SentMessage(
            to=next(reader) if message.is_ephemeral else "everyone",
            text="\n".join(filter(None, (message.content, *embeds))),
            buttons=tuple(button["label"] for button in _enabled(message, BUTTON)),
            files=tuple(
                (file["filename"], self.env.backend.cdn.get(file["url"]) or b"") for file in message.attachments
            ),
            pinged=tuple(message.ping_user_ids),
            menus=tuple(map(_sent_menu, _enabled(message, SELECT_MENU))),
            content=message.content or "",
            edited=message.id in self._reported,
        )

    def errors(self) -> list[str]:
        """All that the bot has raised or logged as an error."""
        return [*self._errors.texts, *(redacted(repr(error)) for error in self.env.errors)]
