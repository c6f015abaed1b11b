"""Sending the public story: in order within a channel, at least once, and never so fast that Discord minds."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import Final

import aiohttp
import discord

from bot.messages.post import Message
from bot.sending import parts_of
from bot.sleeper import Sleeper
from bot.store import outbox, threads
from bot.store.database import Database

POSTS_A_SECOND = 40
FIRST_RETRY = 10
LONGEST_RETRY = 3600
ARCHIVE_MINUTES: Final = 10080

log = logging.getLogger(__name__)


class Outbox:
    """A channel has a courier task for as long as it has posts, so one slow channel delays no other."""

    def __init__(
        self, client: discord.Client, database: Database, on_unparked: Callable[[], None], rate: int = POSTS_A_SECOND
    ) -> None:
        self._client = client
        self._database = database
        self._on_unparked = on_unparked
        self._couriers: dict[int, tuple[asyncio.Task[None], Sleeper]] = {}
        self._slots: deque[float] = deque(maxlen=rate)

    async def start(self) -> None:
        for channel in await outbox.channels(self._database):
            self.wake(channel)

    def wake(self, channel: int) -> None:
        if channel in self._couriers:
            self._couriers[channel][1].wake()
        else:
            sleeper = Sleeper()
            self._couriers[channel] = asyncio.create_task(self._deliver(channel, sleeper)), sleeper

    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for task, _ in self._couriers.values()]

    async def _deliver(self, channel: int, sleeper: Sleeper) -> None:
        retry = FIRST_RETRY
        while True:
            try:
                if await self._send_first(channel):
                    retry = FIRST_RETRY
                elif not sleeper.was_woken():
                    del self._couriers[channel]
                    return
                continue
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("A post to channel %d will be tried again: %s", channel, error)
            except Exception:
                log.exception("A post to channel %d will be tried again", channel)
            await sleeper.sleep(retry)
            retry = min(retry * 4, LONGEST_RETRY)

    async def _send_first(self, channel: int) -> bool:
        queued = await outbox.first(self._database, channel)
        if queued is None:
            return False
        message = Message.model_validate(queued.document)
        if await self._send_to_thread(queued, message):
            await outbox.mark_sent(self._database, queued.id)
            return True
        try:
            sent = await self._send(channel, queued, message)
            if message.thread_name and message.battle:
                await self._open_thread(sent, queued.campaign, message.battle, message.thread_name)
        except discord.HTTPException as error:
            if error.status in (403, 404):
                await outbox.park(self._database, channel, True)
            if error.status not in (400, 413):
                raise
            log.exception("Discord will never take post %d, so it is left to the campaign's log", queued.id)
        if await outbox.park(self._database, channel, False):
            self._on_unparked()
        await outbox.mark_sent(self._database, queued.id)
        return True

    async def _send(self, place: int, queued: outbox.Queued, message: Message) -> discord.Message:
        parts = await parts_of(message, queued.campaign)
        await self._wait_for_a_slot()
        # Discord drops a second post with the same nonce, should we die between sending and marking.
        return await self._client.get_partial_messageable(place).send(**parts, nonce=f"w{queued.campaign}-{queued.id}")

    async def _send_to_thread(self, queued: outbox.Queued, message: Message) -> bool:
        """A thread that is archived, locked or deleted is given up, and its battle goes on in the channel."""
        thread = message.battle and await threads.thread_of(self._database, queued.campaign, message.battle)
        if not thread or message.thread_name:
            return False
        try:
            await self._send(thread, queued, message)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            await threads.forget(self._database, thread)
            return False
        return True

    async def _open_thread(self, sent: discord.Message, campaign: int, battle: int, name: str) -> None:
        try:
            thread = await self._client.http.start_thread_with_message(
                sent.channel.id, sent.id, name=name, auto_archive_duration=ARCHIVE_MINUTES
            )
        except discord.HTTPException as error:
            log.info("%s stays in its channel: %s", name, error)
        else:
            await threads.remember(self._database, campaign, battle, int(thread["id"]))

    async def _wait_for_a_slot(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = max(now, self._slots[0] + 1) if len(self._slots) == self._slots.maxlen else now
        self._slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)
