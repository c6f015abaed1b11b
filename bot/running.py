"""Keeping the bot on Discord until it is told to stop."""

import asyncio
import signal

from bot.client import Wardroom


async def serve(bot: Wardroom, token: str) -> None:
    """SIGTERM and Ctrl+C end it cleanly."""
    loop = asyncio.get_running_loop()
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
        if not connection.cancelled():
            connection.result()
