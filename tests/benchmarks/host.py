"""The real service, store, scheduler and outbox, with a Discord that takes every post at once."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

from bot.services.campaigns import CampaignService
from bot.services.outbox import Outbox
from bot.services.scheduler import Scheduler
from bot.store import campaigns
from bot.store.campaigns import CampaignChannel, Change
from bot.store.database import Database
from rules.campaign.deadlines import next_deadline

_snowflakes = count(10**18)


def snowflake():
    return next(_snowflakes)


class Host:
    def __init__(self, database):
        self.database = database
        self.service = CampaignService(database, self._on_commit)
        self.answering = set()
        self.scheduler = Scheduler(self.service, self.answering)
        self.outbox = Outbox(self, database, self.scheduler.wake)

    @classmethod
    @asynccontextmanager
    async def open(cls, path, scheduling=True):
        host = cls(await Database.open(path))
        background = [asyncio.create_task(host.scheduler.run())] if scheduling else []
        try:
            yield host
        finally:
            tasks = [*background, *host.outbox.tasks()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await host.database.close()

    def _on_commit(self, channel):
        self.outbox.wake(channel)
        self.scheduler.wake()

    def get_partial_messageable(self, _):
        return self

    async def send(self, **_):
        pass

    async def adopt(self, workload):
        """Store a copy of a workload's campaign, whose channel and server have the same number as it."""
        ((id,),) = await self.database.read("SELECT count(*) + 1 FROM campaigns")
        records, due = list(workload.campaign.records()), next_deadline(workload.campaign).due
        change = Change([workload.entry.replace(final=True)], None, records, (), (), due, ())
        return await campaigns.commit(self.database, None, CampaignChannel(guild=id, channel=id), change)

    def ordering(self, id, orders, player):
        """A subject that saves the next of these orders."""
        return lambda round: self.service.submit(id, orders[round % len(orders)], player, snowflake())
