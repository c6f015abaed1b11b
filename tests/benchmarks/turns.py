"""Resolving one turn of Full Thrust, from the service call to the commit of its records and posts."""

from bot.services.campaigns import CampaignService
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.core.participants import WARDROOM
from rules.fullthrust.referee_events import Fired
from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.host import Host
from tests.benchmarks.workloads import Workload

ROUNDS = 9


async def _resolving(host, ships):
    """Each round has its own copy of the battle. Nothing is posted, since drawing one map would slow the next turn."""
    workload, service = (
        Workload(ships).engage(ships).ready("P1+1; fire at will"),
        CampaignService(host.database, lambda _: None),
    )
    copies = [await service.load(await host.adopt(workload)) for _ in range(ROUNDS + 1)]
    command = RunDeadline(deadline=next_deadline(workload.campaign))

    async def resolve(round):
        done = await service.submit(copies[round].id, command, WARDROOM)
        assert len({event.ship for event in done.entry.events if isinstance(event, Fired)}) == ships

    return resolve


async def measure(folder):
    async with Host.open(folder / "turns.db", scheduling=False) as host:
        large, small = await medians(ROUNDS, await _resolving(host, 200), await _resolving(host, 20))
    return [Figure("A turn of 200 ships, all firing at will", large, "20 ships", small, 20)]
