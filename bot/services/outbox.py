"""Sending public posts: in order within a channel, at least once, and never so fast that Discord minds."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Final

import discord
from discord.utils import utcnow

from bot.messages.post import Message
from bot.messages.seasons import PublicChronicle
from bot.services.errors import NETWORK_ERRORS, DeliveryProblem, status_of
from bot.services.send_kwargs import Attachment, parts_of
from bot.services.wakeable_sleep import WakeableSleep
from bot.store import channels as store_channels
from bot.store import outbox, parking, threads
from bot.store.database import Database
from bot.store.errors import storage_fault
from rules.campaign.deadlines import ON_TIME

POSTS_A_SECOND = 40
FIRST_RETRY = 10
LONGEST_RETRY = 3600
ARCHIVE_MINUTES: Final = 10080
ALREADY_HAS_A_THREAD = 160004
THREAD_CLOSED = (50083, 160005)
"""Discord's codes for an archived thread and a locked one."""
CONTENT_REFUSED = (200000, 240000, 400001)
"""Discord's codes for a post that AutoMod or its link filter blocks, and for a server whose uploads are limited."""
STUB = "Discord refused one of Wardroom's posts. `/campaign log` has its text, and `/todo` shows what waits on you."
NO_CHRONICLE = "The chronicle could not be written. `/campaign chronicle` tries again."

log = logging.getLogger(__name__)


def _is_refused(error: discord.HTTPException) -> bool:
    """For what the post holds, and not for where it was sent."""
    return error.code in CONTENT_REFUSED or (error.status in (400, 413) and error.code not in THREAD_CLOSED)


def _versions(message: Message) -> list[Message]:
    """The post, then less and less of it. Its buttons are kept as long as may be, and its mentions to the last."""
    stub = message.replace(title=None, body=STUB, pictures=(), ping="", picture_first=False)
    versions = [message, message.replace(pictures=()), stub, stub.replace(buttons=())]
    return [version for n, version in enumerate(versions) if version not in versions[:n]]


class Outbox:
    """A channel has a task of its own for as long as it has posts, so one slow channel delays no other."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        on_emptied: Callable[[], None],
        rate: int = POSTS_A_SECOND,
        chronicle: Callable[[Database, int], Awaitable[list[Attachment]]] | None = None,
    ) -> None:
        """`on_emptied` is called when a channel's last post has gone, after which its deadlines may run."""
        self._client = client
        self._database = database
        self._on_emptied = on_emptied
        self._write_chronicle = chronicle
        self._salt = ""
        self._senders: dict[int, tuple[asyncio.Task[None], WakeableSleep]] = {}
        self._slots: deque[float] = deque(maxlen=rate)
        self._taken: dict[int, int] = {}
        """The post that Discord has from each channel and that is not yet marked, which a full disk can delay."""
        self._stopping = False
        self.delivery_problems: dict[int, DeliveryProblem] = {}
        """By channel."""

    async def start(self) -> None:
        for channel in await outbox.channels(self._database):
            self.wake(channel)

    def wake(self, channel: int) -> None:
        if channel in self._senders:
            self._senders[channel][1].wake()
        elif not self._stopping:
            sleep = WakeableSleep()
            self._senders[channel] = asyncio.create_task(self._deliver(channel, sleep)), sleep

    def retry(self) -> None:
        """Try every waiting post now."""
        for channel in self._senders:
            self.wake(channel)

    def stop(self) -> None:
        """Each task ends once the post in its hand is marked as sent."""
        self._stopping = True
        self.retry()

    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for task, _ in self._senders.values()]

    async def _deliver(self, channel: int, sleep: WakeableSleep) -> None:
        retry = FIRST_RETRY
        while not self._stopping:
            try:
                if queued := await outbox.first(self._database, channel):
                    await self._hand_over(channel, queued)
                    retry = FIRST_RETRY
                elif not sleep.was_woken():
                    del self._senders[channel]
                    self.delivery_problems.pop(channel, None)
                    self._on_emptied()
                    return
                continue
            except NETWORK_ERRORS as error:
                if status_of(error) == 401:
                    self._client.dispatch("token_refused")
                else:
                    log.warning(
                        "Posts to channel %d are waiting. %s (%s)",
                        channel,
                        self.delivery_problems[channel].value,
                        error,
                    )
            except Exception as error:
                cause = storage_fault(error)
                log.error("Posts to channel %d are waiting: %s", channel, cause or "a fault", exc_info=not cause)
            await sleep.sleep(retry)
            retry = min(retry * 4, LONGEST_RETRY)

    async def _hand_over(self, channel: int, queued: outbox.Queued) -> None:
        if self._taken.get(channel) != queued.id:
            began = utcnow()
            try:
                await self._post(channel, queued)
            except Exception as error:
                if isinstance(error, NETWORK_ERRORS):
                    self.delivery_problems[channel] = DeliveryProblem.of(
                        error, await self._is_in_server(queued.campaign)
                    )
                await parking.park(self._database, [queued.campaign], began)
                raise
            self._taken[channel] = queued.id
            self.delivery_problems.pop(channel, None)
            # discord.py waits out a rate limit without a word, however long it is.
            if utcnow() - began > ON_TIME:
                await parking.park(self._database, [queued.campaign], began)
        await outbox.mark_sent(self._database, queued.id)
        del self._taken[channel]

    async def _is_in_server(self, campaign: int) -> bool:
        """Until the bot is ready, it does not know its servers."""
        guild = await store_channels.guild_of(self._database, campaign)
        return guild is None or not self._client.is_ready() or self._client.get_guild(guild) is not None

    async def _post(self, channel: int, queued: outbox.Queued) -> None:
        """A post that can never be sent is passed over, or it would hold up every later one."""
        try:
            message = Message.model_validate(queued.document)
        except ValueError:
            log.exception("Post %d cannot be read, so it is left to the campaign's log", queued.id)
            return
        for version in _versions(message):
            try:
                await self._place(channel, queued, version)
                return
            except discord.HTTPException as error:
                if not _is_refused(error):
                    raise
                log.warning("Discord refused post %d, so less of it is sent (%s)", queued.id, error)
        log.error("Discord takes no part of post %d, so it is left to the campaign's log", queued.id)

    async def _place(self, channel: int, queued: outbox.Queued, message: Message) -> None:
        if not await self._send_to_thread(queued, message):
            sent = await self._send(channel, queued, message)
            if message.thread_name and message.battle:
                await self._open_thread(sent, queued.campaign, message.battle, message.thread_name)

    async def _send(self, place: int, queued: outbox.Queued, message: Message) -> discord.Message:
        files: list[Attachment] = []
        if PublicChronicle() in message.pictures:
            files = await self._chronicle(queued.campaign)
            message = message.replace(pictures=(), body=message.body if files else NO_CHRONICLE)
        parts = await parts_of(message, self._database, queued.campaign, attachments=files)
        self._salt = self._salt or await outbox.nonce_salt(self._database)
        await self._wait_for_a_slot()
        # Discord drops a second post with the same nonce, should we die between sending and marking.
        return await self._client.get_partial_messageable(place).send(**parts, nonce=queued.nonce(self._salt))

    async def _chronicle(self, campaign: int) -> list[Attachment]:
        """One that cannot be written must not hold up every later post."""
        try:
            return await self._write_chronicle(self._database, campaign) if self._write_chronicle else []
        except Exception:
            log.exception("The chronicle of campaign %d could not be written", campaign)
            return []

    async def _send_to_thread(self, queued: outbox.Queued, message: Message) -> bool:
        """A thread that is archived, locked or deleted is given up, and its battle goes on in the channel."""
        thread = message.battle and await threads.thread_of(self._database, queued.campaign, message.battle)
        if not thread or message.thread_name:
            return False
        try:
            await self._send(thread, queued, message)
        except discord.HTTPException as error:
            if _is_refused(error) or error.status not in (400, 403, 404):
                raise
            log.warning("Thread %d is deleted or closed, so its battle goes on in the channel (%s)", thread, error)
            await threads.forget(self._database, thread)
            return False
        return True

    async def _open_thread(self, sent: discord.Message, campaign: int, battle: int, name: str) -> None:
        """A thread has the id of the message that it starts from. It is there already if a crash came between."""
        try:
            await self._client.http.start_thread_with_message(
                sent.channel.id, sent.id, name=name, auto_archive_duration=ARCHIVE_MINUTES
            )
        except discord.HTTPException as error:
            if error.code != ALREADY_HAS_A_THREAD:
                log.info("%s stays in its channel: %s", name, error)
                return
        await threads.remember(self._database, campaign, battle, sent.id)

    async def _wait_for_a_slot(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = max(now, self._slots[0] + 1) if len(self._slots) == self._slots.maxlen else now
        self._slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)
