"""A sleep that something new can cut short."""

import asyncio


class WakeableSleep:
    """It sleeps in a task of its own, and not on an Event, so that a simulated clock can tell that it is idle."""

    def __init__(self) -> None:
        self._nap: asyncio.Task[None] | None = None
        self._woken = False

    def wake(self) -> None:
        """End the sleep under way, or else the next one."""
        self._woken = True
        if self._nap:
            self._nap.cancel()

    def was_woken(self) -> bool:
        woken, self._woken = self._woken, False
        return woken

    async def sleep(self, seconds: float) -> None:
        if self.was_woken():
            return
        self._nap = asyncio.create_task(asyncio.sleep(seconds))
        try:
            await asyncio.wait([self._nap])
        finally:
            self._nap.cancel()
            self._woken = False
