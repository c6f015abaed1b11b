"""The exports of a 120-week season: how long each holds the event loop, and the most memory that it takes."""

import asyncio
import hashlib
import json
import resource
import sys
from datetime import UTC, datetime
from pathlib import Path
from time import process_time

from bot.hosting.gc_tuning import tune_gc
from bot.services.export_files import export_file, open_export
from bot.store import campaigns
from bot.store.campaigns import CampaignChannel, Change
from bot.store.database import Database
from rules import engine
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.files.export import restore
from rules.campaign.files.load import Load
from rules.campaign.files.verify_dice import verify
from rules.campaign.lifecycle import Create
from rules.core import data
from rules.core.participants import WARDROOM, Side
from rules.core.state import Campaign, View
from tests.benchmarks.figures import Figure, Finding
from tests.season import UMPIRE

WEEKS = 120


def _season():
    """The outcome of each command, as the computer plays both sides."""
    scenario = json.loads(json.dumps(data.table("scenarios/border-war")))
    scenario["map"] |= {"weeks": WEEKS, "target": 100_000}
    campaign, now, number = Campaign({}), datetime(2026, 1, 1, tzinfo=UTC), 0
    opening = [Create(name="Season"), Load(text=json.dumps(scenario))]
    while opening or (deadline := next_deadline(campaign)):
        number, now = number + 1, now if opening else max(now, deadline.due)
        command, by = (opening.pop(0), UMPIRE) if opening else (RunDeadline(deadline=deadline), WARDROOM)
        signed = engine.Submission(command, by, now, number)
        outcome = engine.apply(campaign, signed, lambda id: hashlib.sha256(f"1:{id}".encode()).digest())
        campaign = outcome.campaign
        yield outcome
    assert campaign.week == WEEKS


async def _store(path):
    database, id = await Database.open(path), None
    await database.write("PRAGMA synchronous = OFF")
    for outcome in _season():
        change = Change([outcome.entry], None, outcome.written, outcome.dropped, (), None, ())
        id = await campaigns.commit(database, id, CampaignChannel(1, 1), change)
    await database.close()


async def _export(path, whose):
    """In a process of its own. A gap is the CPU time of all threads between two turns of the loop."""
    tune_gc()
    database = await Database.open(path)
    loaded = await campaigns.load(database, 1)
    viewer = View(loaded.campaign, 2, loaded.campaign.all(Side)[0].id) if whose == "player" else None
    task = asyncio.create_task(export_file(database, loaded, viewer))
    gap, began = 0, process_time()
    while not task.done():
        start = process_time()
        await asyncio.sleep(0.005)
        gap = max(gap, process_time() - start)
    name, content = task.result()
    path.with_name(whose).write_bytes(content)
    await database.close()
    times = {"gap": gap, "work": process_time() - began}
    print(json.dumps(times | {"peak": _peak_megabytes(), "name": name}))


def _peak_megabytes():
    """Linux's `ru_maxrss` starts from the parent's."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


async def measure(folder):
    await _store(path := folder / "season.db")
    figures = []
    for whose, command in (("player", "/campaign export"), ("umpire", "/umpire export")):
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-m", __name__, path, whose, stdout=asyncio.subprocess.PIPE
        )
        found = json.loads((await child.communicate())[0])
        what = f"{command} of a {WEEKS}-week season ({found['work']:.1f} s of CPU time)"
        figures += [
            Figure(f"{what}: the loop's longest wait", 1000 * found["gap"], "the most allowed", 100, 1),
            Figure(f"{what}: the process's peak", found["peak"], "the most allowed", 200, 1, "MB"),
        ]
    exported = open_export(raw := (folder / "umpire").read_bytes())
    holds = restore(exported)[0].week == WEEKS and verify(exported).fault is None
    what = (
        f"{found['name']}: {len(raw) / 2**20:.1f} MB, {len(exported.journal):,} entries, {len(exported.rolls):,} rolls"
    )
    return [*figures, Finding(what, "opens, and its dice check", holds)]


if __name__ == "__main__":
    asyncio.run(_export(Path(sys.argv[1]), sys.argv[2]))
