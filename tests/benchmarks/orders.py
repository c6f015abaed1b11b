"""Saving one ship's order: against a bare commit, and in a campaign ten times the size."""

import aiosqlite

from rules.campaign.umpire.corrections import Correct
from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.host import Host, snowflake
from tests.benchmarks.workloads import ALICE, UMPIRE, Workload

ROUNDS = 300


async def _first_of_a_turn(host, workload):
    """Two subjects. The first changes a ship, so that the order finds nothing left from the one before it."""
    id, ship = await host.adopt(workload), workload.fleet(ALICE)[0]

    def change(round):
        return host.service.submit(id, Correct(target=ship.name, field="pool", value=str(round)), UMPIRE, snowflake())

    return change, host.ordering(id, workload.orders(ALICE), ALICE)


def _rules_alone(workload):
    orders = workload.orders(ALICE)

    async def apply(round):
        workload.do(orders[round % len(orders)], ALICE)

    return apply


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
        checking = _rules_alone(Workload(60).engage(60))
        baseline, server, large, armada, rules = await medians(ROUNDS, commit, *subjects, checking)
        subjects = [subject for each in workloads for subject in await _first_of_a_turn(host, each)]
        first_server, first_large, first_armada = (await medians(ROUNDS // 5, *subjects))[1::2]
    smaller = "60 ships and 250 officers"
    return [
        Figure("An order saved in a battle of 60 ships", server, "a bare BEGIN, INSERT, COMMIT", baseline, 2),
        Figure("The part of it that is reading and checking the order", rules, "that commit", baseline, None),
        Figure("An order saved with 600 ships and 2,500 officers in the campaign", large, smaller, server, 1.5),
        Figure("The same with all 600 in that one battle", armada, smaller, server, 1.5),
        Figure(
            "The first order after a ship has changed, with 600 in the campaign",
            first_large,
            smaller,
            first_server,
            1.5,
        ),
        Figure("The same with all 600 in that one battle", first_armada, smaller, first_server, None),
    ]
