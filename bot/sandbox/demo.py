"""`wardroom demo`: the bot in a browser, with a scenario under way."""

import asyncio
import tempfile
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import simcord

from bot.hosting.log_setup import log_to_stderr
from bot.messages.play import play_button
from bot.messages.post import Post, pack
from bot.sandbox import simcord_patches
from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from bot.services.send_kwargs import parts_of
from rules.core import data

VIEWERS = ("alice", "bob", "umpire")
SEED = 2
"""Unless another is given."""
WELCOME = "👋 You are alice, in blue, against the computer. **Press Play**, choose your orders, and **Send**."


async def set_up_demo(server: SimServer) -> None:
    simcord_patches.name_the_bot(server.env, "Wardroom")
    for line in data.read("demo.txt").decode().splitlines():
        if line and not line.startswith("#"):
            await perform(server, line, data.FOLDER)
    # The page opens on the bot's last message, so a welcome from anyone else would be out of sight.
    assert server.bot
    loaded = await server.bot.service.at(server.channel.id)
    assert loaded
    (message,) = pack([Post(WELCOME, buttons=(play_button(),))])
    parts = await parts_of(message, server.bot.service.database, loaded.id)
    await server.bot.get_partial_messageable(server.channel.id).send(**parts)


async def serve(port: int | None, browser: bool, seed: int | None) -> None:
    log_to_stderr()  # a fault's reply points to the host's log, which here is the terminal
    seed = SEED if seed is None else seed
    with tempfile.TemporaryDirectory() as scratch:
        async with SimServer.open(Path(scratch, "demo.db"), seed, now=datetime.now(UTC)) as server:
            await set_up_demo(server)
            try:
                await _show(server, port, browser)
            except simcord.SetupError as error:
                if isinstance(error.__cause__, OSError):  # the port is taken, or is not ours to take
                    raise error.__cause__ from None
                raise


async def _show(server: SimServer, port: int | None, browser: bool) -> None:
    viewers = [server.member(name) for name in VIEWERS]
    async with server.env.preview(server.channel, viewers=viewers, layout="channel", port=port) as preview:
        simcord_patches.follow_the_bot(preview)
        print(f"The demo is at {preview.url}", "Nothing in it is kept. Ctrl+C ends it.", sep="\n", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        clock = asyncio.create_task(_keep_time(server, preview))
        try:
            await preview.wait_closed()
        finally:
            clock.cancel()


async def _keep_time(server: SimServer, preview: simcord.Preview) -> None:
    """The simulated clock stands still unless it is moved, and the page shows a deadline's posts only if told."""
    lock = simcord_patches.take_turns_with(preview)
    while True:
        await asyncio.sleep(1)
        async with lock:
            posts = len(simcord_patches.stored_messages(server.env))
            await server.wait(datetime.now(UTC) - server.env.now())
            if len(simcord_patches.stored_messages(server.env)) != posts:
                await preview.refresh()
