"""Whether a long journal slows a campaign."""

from dataclasses import replace

from bot.store import campaigns
from bot.store.campaigns import CampaignChannel, Change
from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.host import Host, snowflake
from tests.benchmarks.workloads import ALICE, Workload

ENTRIES = 50_000
ORDERS, LOADS = 300, 40


async def _age(host, id):
    """Journal the entries of real orders over and over, a commit each, and leave the records as they are."""
    elsewhere = Workload(60).engage(60)
    entries = [elsewhere.do(order, ALICE).entry for order in elsewhere.orders(ALICE) * 2]
    loaded = await campaigns.load(host.database, id)
    blank = Change((), None, (), (), (), None, ())
    await host.database.write("PRAGMA synchronous = OFF")
    for number in range(loaded.last_entry + 1, ENTRIES + 1):
        entry = entries[number % len(entries)].replace(number=number)
        await campaigns.commit(
            host.database, id, CampaignChannel(id, id), replace(blank, entries=[entry], interaction=snowflake())
        )
    await host.database.write("PRAGMA synchronous = FULL")


async def measure(folder):
    workload = Workload(60).engage(60)
    async with Host.open(folder / "aged.db") as aged, Host.open(folder / "fresh.db") as fresh:
        hosts = {host: await host.adopt(workload) for host in (aged, fresh)}
        await _age(aged, hosts[aged])
        loads = await medians(LOADS, *(_loading(host, id) for host, id in hosts.items()))
        saves = await medians(ORDERS, *(host.ordering(id, workload.orders(ALICE), ALICE) for host, id in hosts.items()))
    return [
        Figure("An order saved after 50,000 journal entries", saves[0], "a fresh campaign", saves[1], 1.5),
        Figure("Loading that campaign", loads[0], "a fresh campaign", loads[1], 1.5),
    ]


def _loading(host, id):
    return lambda _: campaigns.load(host.database, id)
