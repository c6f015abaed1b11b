"""A slow command or load holds up only its own campaign, and loses nothing."""

import asyncio
import threading
from unittest import mock

import pytest

from bot.services.campaigns import CampaignService
from bot.store import campaigns
from bot.store.campaigns import CampaignChannel
from bot.store.database import Database
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.core.participants import Side
from tests.benchmarks.workloads import ALICE, BOB, UMPIRE


@pytest.fixture
async def service(tmp_path):
    database = await Database.open(tmp_path / "wardroom.db")
    service = CampaignService(database, lambda _: None)
    for channel in (1, 2):
        await service.create(CampaignChannel(1, channel), Create(name="Test"), UMPIRE, channel)
    yield service
    await database.close()


async def sides(service, id):
    return [side.name for side in (await service.load(id)).campaign.all(Side)]


async def test_slow_command_holds_up_its_own_campaign_alone(service):
    began, may_end, carry_out = threading.Event(), threading.Event(), Join.apply

    def slowly(command, draft):
        if command.side == "Slow":
            began.set()
            assert may_end.wait(60)
        carry_out(command, draft)

    with mock.patch.object(Join, "apply", slowly):
        slow = asyncio.create_task(service.submit(1, Join(side="Slow"), ALICE))
        await asyncio.to_thread(began.wait, 60)
        behind = asyncio.create_task(service.submit(1, Join(side="Behind"), BOB))
        await service.submit(2, Join(side="Elsewhere"), BOB)
        assert (await sides(service, 1), await sides(service, 2)) == ([], ["Elsewhere"])
        may_end.set()
        await asyncio.gather(slow, behind)
    assert await sides(service, 1) == ["Slow", "Behind"]


async def test_slow_load_does_not_hide_a_later_command(service):
    service, load, read = CampaignService(service.database, lambda _: None), campaigns.load, asyncio.Event()

    async def slow_at_first(*arguments):
        loaded = await load(*arguments)
        if not read.is_set():
            read.set()
            await asyncio.sleep(0.2)
        return loaded

    with mock.patch.object(campaigns, "load", slow_at_first):
        reader = asyncio.create_task(service.load(1))
        await read.wait()
        await service.submit(1, Join(side="Blue"), ALICE)
        await reader
    assert await sides(service, 1) == ["Blue"]
