"""Keeping the bot on Discord until it is told to stop."""

import asyncio
import signal

import discord

from bot.client import Wardroom
from bot.services.errors import status_of
from rules.core.english import count

AUTHENTICATION_FAILED = 4004
"""The gateway's close code for a token that has been reset."""


async def serve(bot: Wardroom, token: str) -> None:
    """SIGTERM and Ctrl+C end it cleanly. It raises LoginFailure whenever Discord refuses the token."""
    loop, refused = asyncio.get_running_loop(), asyncio.Event()

    @bot.listen()
    async def on_ready() -> None:
        print(f"Connected to Discord as {bot.user}, in {count(len(bot.guilds), 'server')}.", flush=True)

    @bot.listen()
    async def on_token_refused() -> None:
        refused.set()
        connection.cancel()

    async with bot:
        connection = asyncio.create_task(bot.start(token))
        # Windows has no `loop.add_signal_handler`.
        earlier = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(connection.cancel))
        try:
            await asyncio.wait([connection])
        finally:
            connection.cancel()
            await bot.stop_work()
            signal.signal(signal.SIGTERM, earlier)
        error = None if connection.cancelled() else connection.exception()
        closed = error.code if isinstance(error, discord.ConnectionClosed) else None
        if refused.is_set() or closed == AUTHENTICATION_FAILED or (error and status_of(error) == 401):
            raise discord.LoginFailure
        if error:
            raise error
