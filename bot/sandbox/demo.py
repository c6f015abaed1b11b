"""`wardroom demo`: the bot in a browser."""

import asyncio
import tempfile
import webbrowser
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import simcord

from bot.hosting.log_setup import log_to_stderr
from bot.sandbox import simcord_patches
from bot.sandbox.demo_menu import DemoMenu, run_typed
from bot.sandbox.server import SimServer

VIEWERS = ("alice", "bob", "umpire")
SEED = 2
"""Unless another is given."""


async def set_up_demo(server: SimServer) -> DemoMenu:
    """Everyone may manage the server, so that nothing that the bot suggests is out of reach."""
    simcord_patches.name_the_bot(server.env, "Wardroom")
    for name in VIEWERS:
        simcord_patches.take_typed_commands(
            server.env, server.member(name, manages=True), partial(run_typed, server, name)
        )
    menu = DemoMenu(server)
    await menu.post()
    return menu


async def serve(port: int | None, browser: bool, seed: int | None) -> None:
    log_to_stderr()  # a fault's reply points to the host's log, which here is the terminal
    seed = SEED if seed is None else seed
    with tempfile.TemporaryDirectory() as scratch:
        async with SimServer.open(Path(scratch, "demo.db"), seed, now=datetime.now(UTC)) as server:
            menu = await set_up_demo(server)
            try:
                await _show(server, menu, port, browser)
            except simcord.SetupError as error:
                if isinstance(error.__cause__, OSError):  # the port is taken, or is not ours to take
                    raise error.__cause__ from None
                raise


async def _show(server: SimServer, menu: DemoMenu, port: int | None, browser: bool) -> None:
    viewers = [server.member(name) for name in VIEWERS]
    simcord_patches.fit_a_phone()
    async with server.env.preview(server.channel, viewers=viewers, layout="channel", port=port) as preview:

        async def catch_up() -> None:
            if await menu.catch_up():
                await preview.refresh()

        simcord_patches.follow_the_bot(preview)
        clock = asyncio.create_task(_keep_time(server, preview, simcord_patches.take_turns_with(preview, catch_up)))
        try:
            print(f"The demo is at {preview.url}", "Nothing in it is kept. Ctrl+C ends it.", sep="\n", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
        finally:
            clock.cancel()


async def _keep_time(server: SimServer, preview: simcord.Preview, lock: asyncio.Lock) -> None:
    """The simulated clock stands still unless it is moved, and the page shows a deadline's posts only if told."""
    while True:
        await asyncio.sleep(1)
        async with lock:
            posts = len(simcord_patches.stored_messages(server.env))
            await server.wait(datetime.now(UTC) - server.env.now())
            if len(simcord_patches.stored_messages(server.env)) != posts:
                await preview.refresh()
