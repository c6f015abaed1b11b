"""One task that sleeps until the next deadline of any campaign, and meets those that are due one at a time."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any

from discord.utils import utcnow

from bot.service import Service
from bot.sleeper import Sleeper
from bot.store import campaigns
from bot.store.faults import storage_trouble
from rules.campaign.deadlines import Halt, MeetDeadline, StaleDeadline, next_deadline
from rules.core.charter import WARDROOM

TRIES = 3
BETWEEN_TRIES = timedelta(seconds=30)
LONGEST_SLEEP = timedelta(hours=1)
"""A machine that was suspended, or whose clock was set, finds out within this time."""
SECONDS_TO_GIVE_WAY = 0.06
"""To commands, before loading a campaign and before meeting its deadline. 1,000 deadlines lose two minutes at most."""

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self, service: Service, answering: Collection[asyncio.Task[Any]], patience: float | None = SECONDS_TO_GIVE_WAY
    ) -> None:
        """`answering` holds the commands in hand at any moment. With no `patience`, it waits until they are done."""
        self._service = service
        self._answering, self._patience = answering, patience
        self._failures: Counter[int] = Counter()
        self._sleeper = Sleeper()
        self.wake = self._sleeper.wake

    async def run(self) -> None:
        while True:
            await self._give_way()
            try:
                wait = await self._meet_next()
            except Exception as error:
                cause = storage_trouble(error)
                log.error("Deadlines are waiting: %s", cause or "the database cannot be used", exc_info=not cause)
                wait = BETWEEN_TRIES
            if wait:
                await self._sleeper.sleep(min(wait, LONGEST_SLEEP).total_seconds())

    async def _give_way(self) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=self._patience)

    async def _meet_next(self) -> timedelta | None:
        """Returns how long there is nothing to do."""
        waking = await campaigns.next_to_wake(self._service.database)
        if waking is None:
            return LONGEST_SLEEP
        id, at = waking
        if at > (now := utcnow()):
            return at - now
        battle = None
        try:
            deadline = next_deadline((await self._service.load(id, in_play=False)).campaign)
            if deadline and deadline.due <= now:
                battle = deadline.battle
                await self._give_way()
                with suppress(StaleDeadline):
                    await self._service.submit(id, MeetDeadline(deadline=deadline), WARDROOM)
            else:
                await campaigns.set_wake(self._service.database, id, deadline.due if deadline else None)
            del self._failures[id]
        except Exception as error:
            if storage_trouble(error):
                raise
            log.exception("A deadline failed in campaign %d", id)
            await self._back_off(id, battle)
        return None

    async def _back_off(self, id: int, battle: int | None) -> None:
        """The retry is set first, so that a campaign that cannot even be halted holds up no other."""
        self._failures[id] += 1
        await campaigns.set_wake(self._service.database, id, utcnow() + BETWEEN_TRIES)
        if self._failures[id] >= TRIES:
            await campaigns.set_wake(self._service.database, id, utcnow() + LONGEST_SLEEP)
            try:
                await self._service.submit(id, Halt(battle=battle), WARDROOM)
                del self._failures[id]
            except Exception:
                log.exception("Campaign %d cannot even be paused. `wardroom check` may say why", id)
