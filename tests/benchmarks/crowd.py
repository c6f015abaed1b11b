"""A thousand campaigns turn their weeks at one moment, while fifty are in play: the wait, and the memory."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter
from types import SimpleNamespace

from discord.utils import utcnow

from bot.hosting.gc_tuning import tune_gc
from bot.interactions import context
from bot.store import campaigns, outbox
from rules.core.state import MutableCampaign
from tests.benchmarks.figures import Figure
from tests.benchmarks.host import Host, snowflake
from tests.benchmarks.workloads import PLAYERS, Workload

CAMPAIGNS, IN_PLAY = 1000, 50
COMMANDS_A_SECOND = 5
QUIET_SECONDS = 5
DISCORD_WAITS = 3000


def _resident_megabytes():
    """Linux only."""
    (line,) = (line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS"))
    return int(line.split()[1]) / 1024


async def command(host, channel, player, order, sent):
    """Milliseconds from when it was due to arrive, so a blocked event loop counts, until its receipt and picture."""
    receipts = []

    async def defer(**_):
        pass

    async def reply(content, **_):
        receipts.append((content, perf_counter()))

    interaction = SimpleNamespace(
        id=snowflake(),
        client=host,
        user=SimpleNamespace(id=player.id, display_name=player.name),
        permissions=SimpleNamespace(manage_guild=False),
        guild_id=channel,
        is_guild_integration=lambda: True,
        channel_id=channel,
        channel=None,
        response=SimpleNamespace(defer=defer),
        edit_original_response=reply,
    )
    await context.submit(interaction, order)
    ((content, at),) = receipts
    assert content.startswith("✓"), content
    return 1000 * (at - sent)


async def _play(host, orders, until):
    """Commands arrive on a timetable, at each campaign in play in turn, however long the earlier ones take."""
    start, commands = perf_counter(), []
    while not until.done():
        sent = start + len(commands) / COMMANDS_A_SECOND
        await asyncio.sleep(sent - perf_counter())
        round, campaign = divmod(len(commands), IN_PLAY)
        player, order = orders[round % len(orders)]
        commands.append(asyncio.create_task(command(host, campaign + 1, player, order, sent)))
    return await asyncio.gather(until, *commands)


async def all_turned_and_posted(host):
    busy = True
    while busy:
        await asyncio.sleep(0.5)
        _, next_due = await campaigns.next_to_wake(host.database)
        busy = next_due <= utcnow() or await outbox.channels(host.database)


async def _serve(path, orders, turning):
    async with Host.open(path, scheduling=False) as host:
        idle = _resident_megabytes()
        for channel in range(1, IN_PLAY + 1):
            await command(host, channel, *orders[-1], 0)
        background = asyncio.create_task(host.scheduler.run())
        until = all_turned_and_posted(host) if turning else asyncio.sleep(QUIET_SECONDS)
        _, *waits = await _play(host, orders, asyncio.create_task(until))
        background.cancel()
        memory = _resident_megabytes()
        weeks = await host.database.read("SELECT json_extract(body, '$.week') FROM records WHERE kind = 'charter'")
    assert weeks == ([(2,)] * CAMPAIGNS if turning else [(1,)] * IN_PLAY)
    return waits, idle, memory


def _process(*arguments):
    tune_gc()
    return asyncio.run(_serve(*arguments))


def _in_a_new_process(*arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_process, *arguments).result()


def due_now(workload):
    ledger = MutableCampaign(workload.campaign)
    ledger.update(ledger.info, week_due=utcnow() - timedelta(seconds=1), reminded=True)
    workload.campaign = ledger.result()
    return workload


async def _fill(path, workloads):
    async with Host.open(path, scheduling=False) as host:
        for workload in workloads:
            await host.adopt(workload)


async def measure(folder):
    fighting = Workload(60).engage(20)
    # Neither player is ever Ready, so each battle goes on taking orders.
    orders = [(player, order.replace(ready=False)) for player in PLAYERS.values() for order in fighting.orders(player)]
    await _fill(folder / "alone.db", [fighting] * IN_PLAY)
    _, idle_alone, alone = _in_a_new_process(folder / "alone.db", orders, False)
    await _fill(folder / "crowd.db", [due_now(fighting)] * IN_PLAY + [due_now(Workload(60))] * (CAMPAIGNS - IN_PLAY))
    waits, idle, crowded = _in_a_new_process(folder / "crowd.db", orders, True)
    slowest = f"The slowest of {len(waits):,} commands (median {median(waits):.0f} ms) while 1,000 weeks turn"
    return [
        Figure(slowest, max(waits), "Discord's limit", DISCORD_WAITS, 1 / 30),
        Figure("Memory after they have turned, with 50 in play", crowded, "50 alone", alone, 1.5, "MB"),
        Figure("The part of it gained since start-up", crowded - idle, "50 alone", alone - idle_alone, None, "MB"),
    ]
