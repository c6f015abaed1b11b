"""Resolving one turn of Full Thrust, from the service call to the commit of its records and posts."""

from bot.services.campaigns import CampaignService
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.games import GAMES
from rules.core.participants import WARDROOM
from rules.fullthrust.referee_events import Fired
from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.host import Host
from tests.benchmarks.workloads import SQUADRON, Workload

ROUNDS = 9
EVERY_PEOPLE = tuple(designs[-2].name for designs in GAMES["full-thrust"].peoples().values())


async def _resolving(host, ships, squadron):
    """Each round has its own copy of the battle. Nothing is posted, since drawing one map would slow the next turn."""
    workload, service = (
        Workload(ships, squadron).engage(ships).ready("P1+1; fire at will"),
        CampaignService(host.database, lambda _: None),
    )
    copies = [await service.load(await host.adopt(workload)) for _ in range(ROUNDS + 1)]
    command = RunDeadline(deadline=next_deadline(workload.campaign))

    async def resolve(round):
        done = await service.submit(copies[round].id, command, WARDROOM)
        fired = len({event.ship for event in done.entry.events if isinstance(event, Fired)})
        assert fired == ships if squadron == SQUADRON else fired > ships / 2  # some guns cannot reach from the rear

    return resolve


async def measure(folder):
    figures = []
    async with Host.open(folder / "turns.db", scheduling=False) as host:
        for whose, squadron in (("", SQUADRON), (" of every people", EVERY_PEOPLE)):
            large, small = await medians(ROUNDS, *[await _resolving(host, ships, squadron) for ships in (200, 20)])
            figures.append(Figure(f"A turn of 200 ships{whose}, all firing at will", large, "20 ships", small, 20))
    return figures
