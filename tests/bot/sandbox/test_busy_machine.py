"""The simulated server waits for a bot that the machine is slow to run."""

import asyncio
import time

import pytest

from bot.sandbox import simcord_patches
from bot.services.campaigns import CampaignService


@pytest.fixture
async def slow(server, say, monkeypatch):
    await say("umpire: /campaign create name:Slow")
    submit = CampaignService.submit

    async def slowly(*arguments):
        await asyncio.to_thread(time.sleep, 0.3)
        return await submit(*arguments)

    monkeypatch.setattr(CampaignService, "submit", slowly)
    server.env.settle_timeout = 0.1


async def test_a_slow_command_and_a_slow_deadline_are_waited_for(slow, server, say):
    assert any("alice" in sent.text for sent in await say("alice: /campaign join side:Blue"))
    await say("wait 7d")
    assert (await server.bot.service.at(server.channel.id)).campaign.week == 2


async def test_a_bot_that_is_stuck_is_given_up_on(slow, server, say, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(TimeoutError):  # noqa: PT012
        patch.setattr(simcord_patches, "MOST_CPU_SECONDS", 0)
        await say("alice: /campaign join side:Blue")
    await server.env.settle()
