"""A club that only taps plays two whole seasons. `CLUB_OUT` is a folder for its channel; `FIRST_SEED`, its dice."""

import os
from pathlib import Path

from bot.sandbox.server import SimServer
from rules.campaign.files.scenarios import scenario_named
from tests.benchmarks.figures import Finding
from tests.tapping.club import Club

CREATE = ("/campaign create", 'click "3 sides"', 'click "Name it and start"', 'submit "Vacant Throne"')
WEEKS = scenario_named("vacant-throne").map.weeks


async def measure(folder):
    async with SimServer.open(folder / "club.db", int(os.environ.get("FIRST_SEED", "1"))) as server:
        club, fault = Club(server, WEEKS, delegating=False), ""
        try:
            await club.play(CREATE)
        except AssertionError as error:
            fault = f"\n    {error!r}"
        if out := os.environ.get("CLUB_OUT"):
            club.write(Path(out))
        taps = sum(member.taps for member in club.everyone.values())
        longest = max((len(page.split()) for page in club.front_pages()), default=0)
        done = f"{taps:,} taps, {len(club.channel())} posts, {longest} words in the longest gazette"
        done += f", {len({each[:2] for each in club.allied_battles})} battles with allies in them"
    return [Finding(f"A club's two seasons: {done}{fault}", "all of its story, and no tap refused", not fault)]
