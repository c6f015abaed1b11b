"""How long the largest commands and deadlines hold the event loop, and whether their work grows as the job does.

Every figure is CPU time, so other programs on the machine do not add to it.
"""

import asyncio
import json
from contextlib import contextmanager
from time import process_time, thread_time
from types import SimpleNamespace
from unittest import mock

from bot.cogs import battle, campaign, general, officer, ship, umpire
from bot.cogs.autocomplete import AnyOfficer
from bot.store import campaigns
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.files.load import Load
from rules.campaign.fleet.designs import MOST_DESIGNS, ImportDesigns
from rules.campaign.fleet.ships import MOST_SHIPS
from rules.core.participants import WARDROOM
from rules.core.ships import Ship
from rules.fullthrust.referee_events import Fired
from tests.benchmarks.figures import Figure
from tests.benchmarks.host import Host, snowflake
from tests.benchmarks.workloads import ALICE, UMPIRE, Workload
from tests.limits.worst import largest_design, scenario

LONGEST_HOLD = 100
"""Milliseconds."""
COMPUTERS_SHIPS = 400


@contextmanager
def _holds():
    """Gives a list of the milliseconds that the loop's thread spends in each callback."""
    run, holds = asyncio.Handle._run, []

    def timed(handle):
        start = thread_time()
        run(handle)
        holds.append(1000 * (thread_time() - start))

    with mock.patch.object(asyncio.Handle, "_run", timed):
        yield holds


async def _watch(waits):
    """Notes the CPU time that all threads spend while the loop waits to run, as it does for the interpreter's lock."""
    while True:
        start = process_time()
        await asyncio.sleep(0.001)
        waits.append(1000 * (process_time() - start))


class Trials:
    """Commands as Discord would deliver them, in channel 1."""

    def __init__(self, host):
        self.host, self.figures = host, []

    async def time(self, what, work):
        """With the posts that it leads to."""
        waits = [0]
        watcher = asyncio.create_task(_watch(waits))
        with _holds() as holds:
            await asyncio.sleep(0)
            result = await work
            await asyncio.gather(*self.host.outbox.tasks())
            await asyncio.sleep(0)
        watcher.cancel()
        self.figures += [
            Figure(f"The loop held by {what}", max(holds), "the most allowed", LONGEST_HOLD, 1),
            Figure("Its longest wait, other threads' work included", max(waits), "the same", LONGEST_HOLD, None),
        ]
        return result

    def interaction(self, member, replies):
        async def reply(content=None, embeds=(), **_):
            replies.append(" ".join([content or "", *(f"{embed.title} {embed.description}" for embed in embeds)]))

        return SimpleNamespace(
            id=snowflake(),
            client=self.host,
            user=SimpleNamespace(id=member.id, display_name=member.name),
            permissions=SimpleNamespace(manage_guild=member.manages),
            guild_id=1,
            is_guild_integration=lambda: True,
            channel_id=1,
            channel=None,
            namespace=None,
            response=SimpleNamespace(defer=mock.AsyncMock(), is_done=lambda: True),
            followup=SimpleNamespace(send=reply),
            edit_original_response=reply,
        )

    async def command(self, slash, what, answer, by=UMPIRE, **options):
        """The reply must hold `answer`, or a quick refusal would pass."""
        replies = []
        await self.time(f"/{slash.qualified_name} {what}", slash.callback(self.interaction(by, replies), **options))
        assert answer in "\n".join(replies), (slash.qualified_name, replies[0][:500])


def _file(text):
    return SimpleNamespace(size=len(text), filename="file.json", read=mock.AsyncMock(return_value=text.encode()))


def _designs(number):
    return json.dumps({"design": [largest_design(n) for n in range(number)]})


def _armada(ships):
    return scenario(ships, "Superdreadnought").replace('"A"', '"Federation"').replace('"B"', '"Klingon"')


async def _largest_campaign(trials):
    await trials.host.adopt(Workload(0))
    of_all = "of 1,000 ships and 5,000 officers"
    await trials.command(ship.import_, "of 500 designs", "500 designs", file=_file(_designs(MOST_DESIGNS)))
    await trials.command(umpire.load, of_all, "✓", file=_file(_armada(MOST_SHIPS)))
    await trials.time("loading that campaign", campaigns.load(trials.host.database, 1))
    await trials.command(ship.list_, of_all, "Ship 999")
    await trials.command(officer.roster_, of_all, "Ship 998", ALICE)
    await trials.command(campaign.status, of_all, "Federation")
    await trials.command(campaign.log, of_all, "Ship 999")
    await trials.command(general.todo, of_all, "Benchmark", ALICE)
    assert await trials.time("completing an officer", AnyOfficer.autocomplete(trials.interaction(ALICE, []), "Kirkk"))
    await trials.command(umpire.advance, of_all, "Gazette")
    await trials.command(umpire.audit, of_all, "Entry")
    await trials.command(umpire.undo, "that is refused", "no further back", entry=4)
    await trials.command(umpire.undo, "that asks first", "takes back")
    await trials.command(campaign.chronicle, of_all, "The chronicle")


async def _largest_battle(trials):
    host = trials.host
    await host.adopt(Workload(COMPUTERS_SHIPS).engage(COMPUTERS_SHIPS))
    first, second, *_ = (await host.service.load(1)).campaign.all(Ship)
    of_all = f"of {COMPUTERS_SHIPS} ships"
    await trials.command(battle.status, of_all, "urn 1", ALICE)
    await trials.command(battle.map_, of_all, "urn 1", ALICE)
    await trials.command(battle.orders, "for all", "✓", ALICE, text="all: P1; fire at will")
    await trials.command(battle.odds, of_all, "MU", ALICE, ship=first.name, target=second.name)


async def _computers_turn(trials):
    await trials.host.adopt(Workload(COMPUTERS_SHIPS).engage(COMPUTERS_SHIPS))
    await trials.time(f"the computer's turn for {COMPUTERS_SHIPS} ships", _next_turn(trials.host))
    await trials.command(battle.report, "of that turn", "The whole of", ALICE)


async def _next_turn(host):
    """The reminder, and then the deadline at which nobody has given orders."""
    for _ in range(2):
        deadline = next_deadline((await host.service.load(1)).campaign)
        with mock.patch("bot.services.campaigns.utcnow", return_value=deadline.due):
            done = await host.service.submit(1, RunDeadline(deadline=deadline), WARDROOM)
    assert any(isinstance(event, Fired) for event in done.entry.events)


def _cpu(work, *arguments):
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def _loading(ships):
    return _cpu(Workload(0).do, Load(text=_armada(ships)))


def _importing(designs):
    return _cpu(Workload(0).do, ImportDesigns(text=_designs(designs)))


def _standing_in(ships):
    workload = Workload(ships).engage(ships)
    spent = _cpu(workload.do, Resolve())
    assert any(isinstance(event, Fired) for event in workload.entry.events)
    return spent


def _growth(what, work, size):
    """Work that grew as the square would take a hundred times as long."""
    work(size // 10)
    return Figure(what.format(size), work(size), str(size // 10), work(size // 10), 20)


async def measure(folder):
    figures = []
    for part in (_largest_campaign, _largest_battle, _computers_turn):
        async with Host.open(folder / f"{part.__name__}.db", scheduling=False) as host:
            await part(trials := Trials(host))
            figures += trials.figures
    return [
        *figures,
        _growth("Loading {} ships", _loading, MOST_SHIPS),
        _growth("Importing {} designs", _importing, MOST_DESIGNS),
        _growth("The computer's turn for {} ships", _standing_in, COMPUTERS_SHIPS),
    ]
