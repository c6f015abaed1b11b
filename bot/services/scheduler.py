"""One task that sleeps until the next deadline of any campaign, and meets those that are due one at a time.

A campaign is parked while its server is out of reach or its posts are unsent, and then none of its deadlines is met.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any

from discord.utils import utcnow

from bot.services.campaigns import CampaignService
from bot.services.connection import Connection
from bot.services.wakeable_sleep import WakeableSleep
from bot.store import campaigns, journal, parking
from bot.store.errors import Damaged, storage_fault
from rules.campaign.deadlines import ON_TIME, Deadline, EndOutage, Halt, RunDeadline, StaleDeadline, next_deadline
from rules.core.participants import WARDROOM
from rules.core.refusal import Refusal

TRIES = 3
BETWEEN_TRIES = timedelta(seconds=30)
LONGEST_SLEEP = timedelta(hours=1)
"""A machine that was suspended, or whose clock was set, finds out within this time."""
SECONDS_TO_GIVE_WAY = 0.06
"""To commands, before loading a campaign and before meeting its deadline. 1,000 deadlines lose two minutes at most."""

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self,
        service: CampaignService,
        answering: Collection[asyncio.Task[Any]],
        patience: float | None = SECONDS_TO_GIVE_WAY,
        connection: Connection | None = None,
    ) -> None:
        """`answering` holds the commands in hand at any moment. With no `patience`, it waits until they are done."""
        self._connection = connection
        self._lost_touch = True
        self._between_checks = BETWEEN_TRIES
        self._service = service
        self._answering, self._patience = answering, patience
        self._failures: Counter[int] = Counter()
        self._sleep = WakeableSleep()
        self.wake = self._sleep.wake

    def lose_touch(self) -> None:
        """Some servers may have gone out of reach."""
        self._lost_touch = True
        self.wake()

    async def park_unsent(self) -> None:
        """At the start. Posts that the last run left unsent have waited since their campaign's last entry at least."""
        database = self._service.database
        for id in await parking.with_posts(database):
            with suppress(Damaged, Refusal):
                number = (await self._service.load(id, in_play=False)).last_entry
                for entry in await journal.between(database, id, number, number):
                    await parking.park(database, [id], entry.at)

    async def run(self) -> None:
        while True:
            await self._give_way()
            try:
                wait = await self._meet_next()
            except Exception as error:
                cause = storage_fault(error)
                log.error("Deadlines are waiting: %s", cause or "the database cannot be used", exc_info=not cause)
                wait = BETWEEN_TRIES
            if wait:
                await self._sleep.sleep(min(wait, LONGEST_SLEEP).total_seconds())

    async def _give_way(self) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=self._patience)

    def _reaches(self, guild: int) -> bool:
        return self._connection is None or self._connection.reaches(guild)

    async def _park_and_unpark(self) -> None:
        database = self._service.database
        if self._lost_touch:
            self._lost_touch = False
            cut_off = [id for id, guild in await parking.running(database) if not self._reaches(guild)]
            await parking.park(database, cut_off, utcnow())
        free = [parked for parked in await parking.without_posts(database) if self._reaches(parked.guild)]
        brief = {parked.campaign for parked in free if utcnow() - parked.since <= ON_TIME}
        await parking.unpark(database, brief)
        for parked in free:
            if parked.campaign not in brief:
                await self._give_way()
                await self._end_outage(parked)

    async def _end_outage(self, parked: parking.Parked) -> None:
        """It is unparked last, so a crash between the two gives the time twice, which harms nobody."""
        try:
            with suppress(Refusal):
                await self._service.submit(parked.campaign, EndOutage(since=parked.since), WARDROOM)
        except Exception as error:
            if storage_fault(error):
                raise
            log.exception("Campaign %d could not be given back the time that it lost", parked.campaign)
        await parking.unpark(self._service.database, [parked.campaign])

    async def _meet_next(self) -> timedelta | None:
        """Returns how long there is nothing to do."""
        await self._park_and_unpark()
        waking = await campaigns.next_to_wake(self._service.database)
        if waking is None:
            return LONGEST_SLEEP
        id, at = waking
        if at > (now := utcnow()):
            return at - now
        battle = None
        try:
            loaded = await self._service.load(id, in_play=False)
            deadline = next_deadline(loaded.campaign)
            if deadline and deadline.due <= now:
                if wait := await self._wait_for_discord(deadline, loaded.home.guild):
                    return wait
                if not self._reaches(loaded.home.guild) or await parking.has_posts(self._service.database, id):
                    await parking.park(self._service.database, [id], now)
                    return None
                battle = deadline.battle
                await self._give_way()
                with suppress(StaleDeadline):
                    await self._service.submit(id, RunDeadline(deadline=deadline), WARDROOM)
            else:
                await campaigns.set_wake(self._service.database, id, deadline.due if deadline else None)
            del self._failures[id]
        except Exception as error:
            if storage_fault(error):
                raise
            log.exception("A deadline failed in campaign %d", id)
            await self._back_off(id, battle)
        return None

    async def _wait_for_discord(self, deadline: Deadline, guild: int) -> timedelta | None:
        """How long until Discord is asked again, if it does not answer now."""
        if self._connection and deadline.movable and self._reaches(guild):
            wait = self._between_checks
            if not await self._connection.answers():
                self._between_checks = min(wait * 2, LONGEST_SLEEP)
                return wait
            self._between_checks = BETWEEN_TRIES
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
