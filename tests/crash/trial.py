"""One pass through the workload, in as many processes as it takes, and what must hold after each dies."""

import asyncio
import json
import multiprocessing
import shutil
import signal
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app
from tests.crash.snapshot import rows, snapshot
from tests.crash.victim import BETWEEN_LINES, LINES, Life, Victim, time_of, waits

SECONDS_TO_HANG = 120


@dataclass(frozen=True)
class Moment:
    """So many seconds into a piece of work that a line causes."""

    line: int
    work: str
    key: float
    seconds: float


def _live(life, pipe):
    asyncio.run(Victim(life, pipe).live())


def _check(path):
    checked = CliRunner().invoke(app, ["check", "--db", str(path)], catch_exceptions=False)
    return checked.exit_code, checked.output


class Trial:
    """With no `model`, it is the undisturbed run by which the others are judged."""

    def __init__(self, path, seed, model=None):
        self.life = Life(path, seed, keeps_snapshots=model is None)
        self.model = model
        self.line = 0
        self.posts = {}
        """By nonce, since Discord drops a post whose nonce it has just seen."""
        self.nonces = {}
        """By the post's number in the outbox."""
        self.post_in_hand = None
        self.repeats = 0
        self.answered = set()
        self.under_way = Counter()
        self.in_transaction = False
        self.work_done = []
        self.snapshots = {}
        self.entry_of = {}
        """The journal entry that each line's command makes."""

    def run(self, kill_at=None):
        """Returns whether it was killed before the workload ended."""
        context = multiprocessing.get_context("fork")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_live, args=(self.life, theirs))
        self.under_way, self.in_transaction = Counter(), False
        process.start()
        theirs.close()
        try:
            with ours, suppress(EOFError, OSError):
                self._listen(ours, process, kill_at)
            process.join(SECONDS_TO_HANG)
        finally:
            process.kill()
        assert process.exitcode in (0, -signal.SIGKILL), "the bot failed"
        return process.exitcode != 0

    def _listen(self, pipe, process, moment):
        due = None
        while True:
            if due and not pipe.poll(max(0, due - time.monotonic())):
                process.kill()
                due = None
            assert pipe.poll(SECONDS_TO_HANG), "the bot hangs"
            name, *details = pipe.recv()
            getattr(self, f"_on_{name}")(*details)
            if moment and name == "began" and self._has_come(moment, *details):
                due, moment = time.monotonic() + moment.seconds, None

    def _has_come(self, moment, work, key):
        return self.line > moment.line or ((self.line, work) == (moment.line, moment.work) and key >= moment.key)

    def _on_line(self, number):
        self.line = number

    def _on_began(self, work, key):
        self.under_way[work] += 1
        if work == "post":
            self.post_in_hand = key

    def _on_ended(self, work, key, seconds):
        self.under_way[work] -= 1
        self.work_done.append(Moment(self.line, work, key, seconds))

    def _on_sql(self, verb):
        self.in_transaction = verb == "BEGIN" or (self.in_transaction and verb not in ("COMMIT", "ROLLBACK"))

    def _on_snapshot(self, held):
        if len(held.journal) not in self.snapshots and self.work_done[-1].work == "command" and held.journal:
            self.entry_of[self.line] = len(held.journal)
        self.snapshots[len(held.journal)] = held

    def _on_buttons(self, message):
        self.life.buttons.append(message)

    def _on_posted(self, nonce, body):
        self.repeats += nonce in self.posts
        assert self.nonces.setdefault(self.post_in_hand, nonce) == nonce, "a post was repeated under another nonce"
        body = body | {"nonce": None}
        assert self.posts.setdefault(nonce, body) == body, f"two different posts share the nonce {nonce}"

    def _on_answered(self, body):
        assert "⚠" not in json.dumps(body, ensure_ascii=False), f"{LINES[self.line]} was answered {body}"
        self.answered.add(self.line)

    def examine(self):
        """Judge what a kill has left, and decide where to go on. The bot itself must recover the real file."""
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, "left.db")
            for suffix in ("", "-wal"):
                with suppress(FileNotFoundError):
                    shutil.copy(f"{self.life.path}{suffix}", f"{copy}{suffix}")
            # Threads that a check started here would be missing from every later fork.
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as elsewhere:
                code, output = elsewhere.submit(_check, copy).result()
            assert code == 0, output
            held, waiting = snapshot(copy), {id for (id,) in rows(copy, "SELECT id FROM outbox")}
            interactions = dict(rows(copy, "SELECT number, interaction FROM journal"))
        entries = len(held.journal)
        lost = [LINES[line] for line in self.answered if self.model.entry_of.get(line, 0) > entries]
        assert not lost, f"answered, and then lost: {lost}"
        if entries or held.records:
            _compare(held, self.model.snapshots.get(entries))
        unposted = set(range(1, held.posts_queued + 1)) - waiting - self.nonces.keys()
        assert not unposted, f"neither posted nor waiting: {unposted}"
        self._go_on(held, interactions)

    def _go_on(self, held, interactions):
        """A command that left no trace is given again, and one that did is delivered again."""
        line = self.line
        applied = interactions.get(self.model.entry_of.get(line))
        now = time_of(line) - BETWEEN_LINES / 2
        if line < len(LINES) and waits(LINES[line]) and held.journal:
            now = max(now, datetime.fromisoformat(json.loads(held.journal[-1][-1])["at"]))
        if applied:
            now, line = time_of(line), line + 1
        elif line < len(LINES) and ": submit " in LINES[line]:
            line -= 1  # to open the form again
            now = time_of(line) - BETWEEN_LINES / 2
        self.life = replace(self.life, line=line, now=now, redeliver=applied)

    def examine_the_end(self):
        _compare(snapshot(self.life.path), self.model.snapshots[max(self.model.snapshots)])
        assert list(self.posts.values()) == list(self.model.posts.values()), "the channel tells another story"


def _compare(held, wanted):
    assert wanted, f"the undisturbed run never had {len(held.journal)} entries"
    for ours, theirs in zip(held.journal, wanted.journal, strict=True):
        assert ours == theirs, f"the journal has\n{ours}\nand should have\n{theirs}"
    differ = {key for key, _ in held.records.items() ^ wanted.records.items()}
    assert not differ, f"after entry {len(held.journal)}, these records are not as they should be: {differ}"
    assert (held.wake_at, held.posts_queued) == (wanted.wake_at, wanted.posts_queued), "a deadline or post is amiss"
