"""Quicker ways to the same answers, in the test libraries' own bookkeeping. None changes what the bot does."""

import asyncio
import pickle
from functools import cache
from types import SimpleNamespace

from hypothesis.internal.conjecture import providers
from simcord import _dpy_internals, env, gateway
from simcord.http import router

from bot.sandbox import script

POLL_SECONDS = 0.01


def take():
    # Every payload is copied, and the largest is the command tree, which each test's bot sends once.
    gateway.copy = router.copy = SimpleNamespace(deepcopy=lambda payload: pickle.loads(pickle.dumps(payload)))
    script.all_commands = cache(script.all_commands)
    # To see whether the bot is idle, each task's stack is searched for a listener, even if there are none.
    search = _dpy_internals.is_wait_for_listener
    _dpy_internals.is_wait_for_listener = lambda client, task: bool(client._listeners) and search(client, task)
    _look_when_a_task_goes_to_sleep()
    # Hypothesis would parse all our source for constants to try, and so draw other examples after any edit.
    providers._get_local_constants = lambda: providers._local_constants


def _look_when_a_task_goes_to_sleep():
    """SimCord looks for an idle bot when a task ends, and otherwise polls. What counts as idle stays as it is."""
    watchers, schedule_timer = set(), env.Env._schedule_timer

    def schedule_and_tell(*arguments):
        schedule_timer(*arguments)
        while watchers:
            watchers.pop().set_result(None)

    async def wait(tasks, *, timeout=None, return_when=asyncio.ALL_COMPLETED):  # noqa: ASYNC109
        if return_when != asyncio.FIRST_COMPLETED or timeout is None or timeout > POLL_SECONDS:
            return await asyncio.wait(tasks, timeout=timeout, return_when=return_when)
        watchers.add(asleep := asyncio.get_running_loop().create_future())
        try:
            return await asyncio.wait((*tasks, asleep), timeout=POLL_SECONDS, return_when=return_when)
        finally:
            watchers.discard(asleep)

    env.Env._schedule_timer = schedule_and_tell
    env.asyncio = SimpleNamespace(**{**vars(asyncio), "wait": wait})
