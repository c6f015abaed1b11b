"""Fills a server with seasons, and a member's minute with commands. It prints the answers, and is run under the cap."""

import asyncio
import json
from pathlib import Path

from bot.interactions.rate_limits import CAMPAIGNS_A_SERVER, COMMANDS_A_MINUTE, Throttle
from bot.sandbox import server as sandbox
from bot.sandbox.script import perform
from tests.bot.helpers import elsewhere, private


async def _answers():
    async with sandbox.SimServer.open(Path("club.db"), seed=1) as server:
        server.bot.throttle = Throttle(COMMANDS_A_MINUTE)
        founded = []
        for n in range(CAMPAIGNS_A_SERVER + 1):
            with elsewhere(server, server.guild.create_text_channel(f"war-{n}") if n else server.channel):
                founded.append(await perform(server, "umpire: /campaign create name:War scenario:border-war", Path()))
        asked = [await perform(server, "alice: /fleet map", Path()) for _ in range(COMMANDS_A_MINUTE + 1)]
        return {"campaigns": [*map(private, founded)], "commands": [*map(private, asked)], "errors": server.errors()}


def main():
    sandbox.SETTLE_SECONDS = 600
    print(json.dumps(asyncio.run(_answers())))
