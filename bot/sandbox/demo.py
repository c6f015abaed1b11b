"""`wardroom demo`: the bot in a browser, with a scenario under way."""

import asyncio
import tempfile
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import simcord

import data
from bot.sandbox import simulator
from bot.sandbox.club import Club
from bot.sandbox.script import perform

VIEWERS = ("alice", "bob", "umpire")


async def set_the_scene(club: Club) -> None:
    for line in data.read("demo.txt").decode().splitlines():
        if line and not line.startswith("#"):
            await perform(club, line, Path())


async def serve(port: int | None, browser: bool, seed: int | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with Club.open(Path(scratch, "demo.db"), seed, now=datetime.now(UTC)) as club:
            await set_the_scene(club)
            viewers = [club.member(name) for name in VIEWERS]
            async with club.env.preview(club.channel, viewers=viewers, layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}", "Nothing in it is kept. Ctrl+C ends it.", sep="\n", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                clock = asyncio.create_task(_keep_time(club, preview))
                try:
                    await preview.wait_closed()
                finally:
                    clock.cancel()


async def _keep_time(club: Club, preview: simcord.Preview) -> None:
    """The simulated clock stands still unless it is moved, and the page shows a deadline's posts only if told."""
    lock = simulator.take_turns_with(preview)
    while True:
        await asyncio.sleep(1)
        async with lock:
            posts = len(simulator.stored_messages(club.env))
            await club.wait(datetime.now(UTC) - club.env.now())
            if len(simulator.stored_messages(club.env)) != posts:
                await preview.refresh()
