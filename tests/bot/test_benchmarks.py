"""The benchmarks still fit the bot. Nothing here is timed."""

from importlib import import_module

import pytest

from tests.benchmarks.__main__ import PARTS
from tests.benchmarks.crowd import command
from tests.benchmarks.host import Host
from tests.benchmarks.workloads import ALICE, Workload


@pytest.mark.parametrize("part", PARTS)
def test_every_part_can_be_imported(part):
    assert import_module(f"tests.benchmarks.{part}").measure


async def test_stand_in_for_discord_gets_a_receipt_for_an_order(tmp_path):
    workload = Workload(2).engage(2)
    async with Host.open(tmp_path / "bench.db") as host:
        await command(host, await host.adopt(workload), ALICE, workload.orders(ALICE)[0], 0)
