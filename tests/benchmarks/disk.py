"""What a season ten times as long costs on disk."""

import hashlib
import json
from datetime import UTC, datetime
from unittest import mock

from bot.services.campaigns import CampaignService
from bot.store.campaigns import CampaignChannel
from bot.store.database import Database
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.files.load import Load
from rules.campaign.lifecycle import Create
from rules.core import data
from rules.core.participants import WARDROOM
from tests.benchmarks.figures import Figure
from tests.benchmarks.workloads import UMPIRE

WEEKS = 12
SEEDS = (1, 2)


async def _bytes_in_use(database):
    ((size,),) = await database.read(
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return size


async def season(path, weeks, seed):
    """The computer plays Border War against itself. Returns the megabytes that this adds to an empty database."""
    scenario = json.loads(json.dumps(data.table("scenarios/border-war")))
    scenario["map"] |= {"weeks": weeks, "target": 100_000}
    database = await Database.open(path)
    try:
        await database.write("PRAGMA synchronous = OFF")
        empty = await _bytes_in_use(database)
        service = CampaignService(database, lambda _: None, lambda id: hashlib.sha256(f"{seed}:{id}".encode()).digest())
        with mock.patch("bot.services.campaigns.utcnow", return_value=datetime(2026, 1, 1, tzinfo=UTC)) as clock:
            id = (await service.create(CampaignChannel(1, 1), Create(name="Season"), UMPIRE, 1)).loaded.id
            campaign = (await service.submit(id, Load(text=json.dumps(scenario)), UMPIRE)).loaded.campaign
            while deadline := next_deadline(campaign):
                clock.return_value = max(clock.return_value, deadline.due)
                campaign = (await service.submit(id, RunDeadline(deadline=deadline), WARDROOM)).loaded.campaign
                await database.write("DELETE FROM outbox")
        assert campaign.week >= weeks, "the season ended early"
        return (await _bytes_in_use(database) - empty) / 2**20
    finally:
        await database.close()


async def measure(folder):
    figures = []
    for seed in SEEDS:
        long, short = [await season(folder / f"{seed}-{weeks}.db", weeks, seed) for weeks in (10 * WEEKS, WEEKS)]
        figures.append(
            Figure(f"A season of {10 * WEEKS} weeks on disk, seed {seed}", long, f"{WEEKS}", short, 12, "MB")
        )
    return figures
