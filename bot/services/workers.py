"""Work that grows with a campaign or a file runs on these threads, so that the event loop stays free for others."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_THREADS = 32
"""Enough that a short command does not queue behind long ones. A thread starts only when all others are busy."""
SWITCH_SECONDS = 0.001
"""How long a busy thread keeps others from the interpreter. A command waits that long at each of its many steps."""

_threads = ThreadPoolExecutor(MOST_THREADS, "worker", sys.setswitchinterval, (SWITCH_SECONDS,))


async def off_loop(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """The work may read any `Campaign` or `View`, since those never change."""
    return await asyncio.get_running_loop().run_in_executor(_threads, work, *arguments)
