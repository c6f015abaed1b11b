"""The process that is killed: the real bot on the simulated Discord, telling its parent all that it does.

The simulator dies with it. So the parent keeps Discord's side, which is every post, receipt and button.
"""

import dataclasses
import re
import sqlite3
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Lock
from unittest import mock

from simcord.http import router

from bot.interactions.context import Context
from bot.sandbox import simcord_patches
from bot.sandbox.script import duration, perform
from bot.sandbox.server import SimServer
from bot.services.campaigns import CampaignService
from bot.services.outbox import Outbox
from bot.store import journal
from tests.crash.snapshot import snapshot

WORKLOAD = Path(__file__).with_name("workload.txt")
LINES = [line for line in WORKLOAD.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]
BETWEEN_LINES = timedelta(seconds=1)
LAG = 0.002
"""Seconds added to each write and to each way of a request, so that kills fall inside them too."""
DEADLINES = {"week": "weekly turn", "orders": "battle turn", "all-ready": "battle turn"}


def waits(line):
    return duration(line.removeprefix("wait ")) if line.startswith("wait ") else timedelta(0)


def time_of(line):
    """When a line is given, however often the bot has died."""
    return datetime(2026, 1, 1, tzinfo=UTC) + sum(map(waits, LINES[:line]), BETWEEN_LINES * (line + 1))


@dataclass
class Life:
    path: Path
    seed: int
    line: int = 0
    now: datetime = datetime(2026, 1, 1, tzinfo=UTC)
    redeliver: int | None = None
    """An interaction that was applied and never answered."""
    buttons: list = field(default_factory=list)
    keeps_snapshots: bool = False


class Victim:
    def __init__(self, life, pipe):
        self.life, self.pipe, self.lock = life, pipe, Lock()
        self.buttons_told = set()

    def tell(self, *event):
        with self.lock:
            self.pipe.send(event)

    async def live(self):
        life = self.life
        with self.watched():
            async with SimServer.open(life.path, life.seed, life.now) as server:
                for name in re.findall(r"^(\w+):", "\n".join(LINES), re.MULTILINE):
                    server.member(name)
                for id, message in enumerate(life.buttons, 1):
                    server.env.backend.messages[message.channel_id][id] = dataclasses.replace(message, id=id)
                    self.buttons_told.add(id)
                if life.redeliver:
                    entry = await journal.by_interaction(server.bot.service.database, 1, life.redeliver)
                    await server.bot.service.submit(1, entry.command, entry.author, life.redeliver)
                for number, line in list(enumerate(LINES))[life.line :]:
                    await server.wait(time_of(number) - server.env.now())
                    self.tell("line", number)
                    if waits(line):
                        await server.wait(time_of(number) + waits(line) - server.env.now())
                    else:
                        await perform(server, line, WORKLOAD.parent)
                    assert server.errors() == [], f"{line}: {server.errors()}"
                self.tell("line", len(LINES))

    @contextmanager
    def watched(self):
        with (
            mock.patch("sqlite3.connect", self.slow_disk(sqlite3.connect)),
            mock.patch.object(router, "dispatch", self.slow_network(router.dispatch)),
            mock.patch.object(CampaignService, "submit", self.timed(CampaignService.submit, self.name_command)),
            mock.patch.object(CampaignService, "create", self.timed(CampaignService.create, self.name_command)),
            mock.patch.object(Outbox, "_hand_over", self.timed(Outbox._hand_over, lambda _, post: ("post", post.id))),
            mock.patch.object(Context, "send", self.timed(Context.send, lambda *_: ("receipt", 0))),
        ):
            yield

    def name_command(self, _, command, *rest):
        if command.kind != "meet-deadline":
            return "command", 0
        return DEADLINES.get(command.deadline.what, "other deadline"), command.deadline.due.timestamp()

    def timed(self, method, name):
        async def timed(owner, *arguments):
            work, key = name(*arguments)
            self.tell("began", work, key)
            began = time.perf_counter()
            try:
                return await method(owner, *arguments)
            finally:
                self.tell("ended", work, key, time.perf_counter() - began)
                if self.life.keeps_snapshots and isinstance(owner, CampaignService):
                    self.tell("snapshot", snapshot(self.life.path))

        return timed

    def slow_disk(self, connect):
        def trace(sql):
            verb = sql.split()[0]
            if verb in ("INSERT", "UPDATE", "DELETE", "COMMIT", "ROLLBACK", "BEGIN"):
                self.tell("sql", verb)
                time.sleep(LAG / 4)

        def slow(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.set_trace_callback(trace)
            return connection

        return slow

    def slow_network(self, dispatch):
        def slow(backend, method, path, **request):
            time.sleep(LAG)
            answer, body = dispatch(backend, method, path, **request), request.get("json")
            for message in simcord_patches.stored_messages(mock.Mock(backend=backend)):
                if message.components and message.id not in self.buttons_told:
                    self.buttons_told.add(message.id)
                    self.tell("buttons", message)
            if method == "POST" and path.startswith("/channels/"):
                self.tell("posted", body["nonce"], body)
            elif path.startswith("/webhooks/"):
                self.tell("answered", body)
            time.sleep(LAG)
            return answer

        return slow
