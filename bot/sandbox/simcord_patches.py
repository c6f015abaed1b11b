"""All that reaches past SimCord's public interface, in one place. SimCord is pinned for the sake of these."""

import asyncio
import pickle
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from types import SimpleNamespace
from typing import Any
from unittest import mock

import discord
import simcord
from aiohttp import web
from simcord import gateway
from simcord.backend.models import Message
from simcord.http import router
from simcord.preview._server import PreviewServer

from rules.core import data

MOST_CPU_SECONDS = 600
"""For one command, or one day of deadlines. A bot that is still busy after that is stuck."""
POLL_SECONDS = 0.01
_ADDED_TO_THE_PAGE = {"/preview.css": "demo/page.css", "/app.js": "demo/page.js"}


class PatientEnv(simcord.Env):
    """SimCord gives up on the bot by the wall clock, which a busy machine runs down. This goes by CPU time."""

    async def _settle_internal(self, *, _deadline: float | None = None, **how: Any) -> None:
        settle, how["idle"] = super()._settle_internal, 0.001
        if _deadline is None:
            await _patiently(lambda: settle(**how))
        else:
            await settle(_deadline=_deadline, **how)

    async def _advance_to(self, target: float, deadline: float) -> None:
        advance, loop = super()._advance_to, asyncio.get_running_loop()
        await _patiently(lambda: advance(target, loop.time() + self.settle_timeout))


async def _patiently(wait: Callable[[], Awaitable[None]]) -> None:
    began = time.process_time()
    while True:
        try:
            return await wait()
        except TimeoutError:
            if time.process_time() - began > MOST_CPU_SECONDS:
                raise


@cache
def speed_up() -> None:
    """Quicker ways to the same answers in SimCord's own bookkeeping, which is most of what a script's line costs."""
    # Every payload is copied, and the largest is the command tree.
    copy = SimpleNamespace(deepcopy=lambda payload: pickle.loads(pickle.dumps(payload)))
    gateway.copy = router.copy = copy  # type: ignore[attr-defined,assignment]
    # It looks for an idle bot when a task ends, and otherwise polls. Now it also looks when a task goes to sleep.
    watchers: set[asyncio.Future[None]] = set()

    async def wait(tasks: Any, **how: Any) -> Any:
        if how.get("return_when") != asyncio.FIRST_COMPLETED or (how.get("timeout") or inf) > POLL_SECONDS:
            return await asyncio.wait(tasks, **how)
        watchers.add(asleep := asyncio.get_running_loop().create_future())
        try:
            return await asyncio.wait((*tasks, asleep), timeout=POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            watchers.discard(asleep)

    def schedule_and_tell(*arguments: Any) -> None:
        schedule_timer(*arguments)
        while watchers:
            watchers.pop().set_result(None)

    schedule_timer = simcord.Env._schedule_timer
    simcord.Env._schedule_timer = schedule_and_tell  # type: ignore[method-assign,assignment]
    simcord.env.asyncio = SimpleNamespace(**{**vars(asyncio), "wait": wait})  # type: ignore[attr-defined,assignment]


@contextmanager
def with_id(env: simcord.Env, id: int) -> Iterator[None]:
    """Fix the id of the user or channel made next, so that a kept database knows it again."""
    with mock.patch.object(env.backend, "snowflake", return_value=id):
        yield


def stored_messages(env: simcord.Env) -> list[Message]:
    """Every message in every channel, private ones too, oldest first."""
    return sorted((m for channel in env.backend.messages.values() for m in channel.values()), key=lambda m: m.id)


async def at_once(env: simcord.Env, *actions: Callable[[], Awaitable[Any]]) -> None:
    """Deliver several interactions before the bot has answered any."""
    with mock.patch.object(env, "_settle_internal", mock.AsyncMock()):
        for action in actions:
            await action()
    await env.settle()


def take_turns_with(preview: Any, then: Callable[[], Awaitable[None]]) -> asyncio.Lock:
    """A lock that each of the page's actions holds, until `then` is done. Moving the clock in one freezes the page."""
    lock, act = asyncio.Lock(), preview._action

    async def act_in_turn(*arguments: Any) -> Any:
        async with lock:
            receipt = await act(*arguments)
            await then()
            return receipt

    preview._action = act_in_turn
    return lock


def follow_the_bot(preview: Any) -> None:
    """Bring each new message into view. Left alone, the page stops scrolling at the first picture."""
    publish = preview._publish
    shown: dict[str, int | None] = {}

    def publish_at_the_newest(page: Any, **how: Any) -> Any:
        newest = preview._initial_target(page.viewer, page.channel_id)
        if shown.get(page.id) != newest:
            shown[page.id] = page.target_id = page.window_end_id = newest
        return publish(page, **how)

    preview._publish = publish_at_the_newest


def name_the_bot(env: simcord.Env, name: str) -> None:
    env.backend.bot_user.name = name


@cache
def fit_a_phone() -> None:
    serve = PreviewServer._static

    async def serve_restyled(server: PreviewServer, request: web.Request) -> Any:
        response = await serve(server, request)
        if added := _ADDED_TO_THE_PAGE.get(request.path):
            response.text += data.read(added).decode()
        return response

    PreviewServer._static = serve_restyled  # type: ignore[method-assign,assignment]


def take_typed_commands(env: simcord.Env, member: simcord.MemberActor, run: Callable[[str], Awaitable[str]]) -> None:
    """The page knows a command only if it is picked from its list, and would post a pasted one as chat.

    `run` gives what to tell the member in private, if the bot has not answered.
    """
    send = member.send

    async def send_or_run(channel: Any, content: str, **how: Any) -> Any:
        if not content.lstrip().startswith("/"):
            return await send(channel, content, **how)
        if reply := await run(content):
            private, reader = discord.MessageFlags(ephemeral=True).value, {"user": {"id": str(member.id)}}
            author = env.backend.bot_user.id
            env.backend.create_message(
                channel.id, author, reply, flags=private, interaction_metadata=reader, broadcast=False
            )
        return next(message for message in reversed(stored_messages(env)) if message.visible_to(member.id))

    member.send = send_or_run  # type: ignore[method-assign,assignment]
