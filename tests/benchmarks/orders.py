"""Saving one ship's order: against a bare commit, and in a campaign ten times the size."""

import aiosqlite

from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.host import Host
from tests.benchmarks.workloads import ALICE, Workload

ROUNDS = 300


async def measure(folder):
    workloads = [Workload(60).engage(60), Workload(600).engage(60), Workload(600).engage(600)]
    async with (
        Host.open(folder / "orders.db") as host,
        aiosqlite.connect(folder / "bare.db", isolation_level=None) as bare,
    ):
        await bare.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE orders (body TEXT)"
        )
        assert await host.database.read("PRAGMA synchronous") == [(2,)]

        async def commit(_):
            await bare.execute("BEGIN")
            await bare.execute("INSERT INTO orders (body) VALUES (?)", ("Hood: P1+1; fire at Gorkon",))
            await bare.execute("COMMIT")

        subjects = [host.ordering(await host.adopt(each), each.orders(ALICE), ALICE) for each in workloads]
        baseline, club, large, armada = await medians(ROUNDS, commit, *subjects)
    smaller = "60 ships and 250 officers"
    return [
        Figure("An order saved in a battle of 60 ships", club, "a bare BEGIN, INSERT, COMMIT", baseline, 2),
        Figure("The same with 600 ships and 2,500 officers in the campaign", large, smaller, club, 1.5),
        Figure("The same with all 600 in that one battle", armada, smaller, club, 1.5),
    ]
