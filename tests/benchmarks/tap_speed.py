"""A tap in the console with its picture: its CPU beside a typed order's, and 40 a second while weeks turn."""

import asyncio
from itertools import cycle
from statistics import median, quantiles
from time import perf_counter, process_time
from types import SimpleNamespace

import discord
from discord.http import handle_message_parameters

from bot.console.taps import take_tap
from bot.interactions import context
from bot.interactions.page_handlers import open_page
from bot.messages.play import Play
from tests.benchmarks.crowd import DISCORD_WAITS, all_turned_and_posted, due_now
from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.host import Host, snowflake
from tests.benchmarks.workloads import ALICE, Workload

ROUNDS = 60
TAPS_A_TURN = 5
HELM = ("Port", "Faster", "Starboard", "Starboard", "Slower", "Slower", "Port", "Faster")
TAPS_A_SECOND = 40
CAMPAIGNS, IN_PLAY = 200, 50
LEAST_SECONDS = 5


class Phone:
    """One player's private message. Each reply is made ready for the wire, as discord.py does it, and then dropped."""

    def __init__(self, host, campaign):
        host.stopping, host.tap_throttle = False, SimpleNamespace(admit=lambda *_: None)
        self._host, self._campaign = host, campaign
        self._view = None

    def _interaction(self, **data):
        async def defer(**_):
            pass

        async def reply(**parts):
            assert parts["attachments"], parts
            handle_message_parameters(**parts)
            self._view = parts["view"]

        return SimpleNamespace(
            id=snowflake(),
            client=self._host,
            user=SimpleNamespace(id=ALICE.id, display_name=ALICE.name),
            permissions=SimpleNamespace(manage_guild=False),
            guild_id=self._campaign,
            is_guild_integration=lambda: True,
            channel_id=self._campaign,
            channel=None,
            data=data,
            response=SimpleNamespace(defer=defer),
            edit_original_response=reply,
        )

    async def type(self, order):
        await context.submit(self._interaction(), order)

    async def play(self):
        async with context.deferred(self._interaction(), self._campaign) as opened:
            await open_page(Play(), opened)
        return self

    def _menus(self):
        return [item for item in self._view.children if isinstance(item, discord.ui.Select)]

    async def choose(self, menu, option):
        chosen = self._menus()[menu]
        await take_tap(self._interaction(custom_id=chosen.custom_id, values=[chosen.options[option].value]))

    async def click(self, label):
        (button,) = (item for item in self._view.children if label in getattr(item, "label", ""))
        await take_tap(self._interaction(custom_id=button.custom_id))

    async def at_the_helm(self):
        await (await self.play()).choose(-1, 0)
        return self

    def steer(self, round):
        return self.click(HELM[round % len(HELM)])


async def _saved(host):
    ((entries,),) = await host.database.read("SELECT count(*) FROM journal")
    return entries


async def _cpu(path, workload):
    """No order is given twice in a campaign, since a repeat would find its answers remembered."""
    orders, phones = [order.replace(ready=False) for order in workload.orders(ALICE)], []
    async with Host.open(path) as host:
        for _ in range(ROUNDS // TAPS_A_TURN + 1):
            typist, helm, fleet = [Phone(host, await host.adopt(workload)) for _ in range(3)]
            await typist.type(orders[0].replace(text="all: hold"))
            phones.append((typist, await helm.at_the_helm(), await fleet.play()))

        def subject(which, act):
            return lambda round: act(phones[round // TAPS_A_TURN][which], round % TAPS_A_TURN)

        subjects = (
            subject(0, lambda phone, n: phone.type(orders[n])),
            subject(1, Phone.steer),
            subject(2, lambda phone, n: phone.choose(n % 2, n // 2)),
        )
        before = await _saved(host)
        times = await medians(ROUNDS, *subjects, clock=process_time)
        assert await _saved(host) - before == len(subjects) * (ROUNDS + 1)
    return times


async def _timed(tap, sent):
    await tap
    return 1000 * (perf_counter() - sent)


async def _crowd(path, fighting):
    """Taps arrive on a timetable, however long the earlier ones take. The interpreter's lock keeps it to one core."""
    async with Host.open(path, scheduling=False) as host:
        idle = due_now(Workload(60))
        ids = [await host.adopt(fighting if n < IN_PLAY else idle) for n in range(CAMPAIGNS)]
        phones = cycle([await Phone(host, id).at_the_helm() for id in ids[:IN_PLAY]])
        background = asyncio.create_task(host.scheduler.run())
        turned = asyncio.create_task(all_turned_and_posted(host))
        start, cpu, taps = perf_counter(), process_time(), []
        while not turned.done() or len(taps) < LEAST_SECONDS * TAPS_A_SECOND:
            sent = start + len(taps) / TAPS_A_SECOND
            await asyncio.sleep(sent - perf_counter())
            taps.append(asyncio.create_task(_timed(next(phones).steer(len(taps) // IN_PLAY), sent)))
        waits = await asyncio.gather(*taps)
        cpu = process_time() - cpu
        background.cancel()
        weeks = await host.database.read("SELECT json_extract(body, '$.week') FROM records WHERE kind = 'charter'")
    assert weeks == [(2,)] * CAMPAIGNS
    return waits, cpu


async def measure(folder):
    typed, helm, fleet = await _cpu(folder / "taps.db", Workload(60).engage(10))
    baseline = "a typed order with its receipt and picture"
    waits, cpu = await _crowd(folder / "crowd.db", due_now(Workload(60).engage(10)))
    return [
        Figure("CPU for a tap on one ship's helm, 5 against 5, with its picture", helm, baseline, typed, 1 / 3),
        Figure("CPU for a tap that gives five ships their orders, with its picture", fleet, baseline, typed, 1 / 3),
        Figure(
            f"The slowest of {len(waits):,} taps at {TAPS_A_SECOND} a second (median {median(waits):.0f} ms, "
            f"95 in 100 under {quantiles(waits, n=20)[-1]:.0f} ms) while {CAMPAIGNS} weeks turn",
            max(waits),
            "Discord's limit",
            DISCORD_WAITS,
            1 / 3,
        ),
        Figure("CPU for those taps and weeks", cpu, "the time in which they came", len(waits) / TAPS_A_SECOND, 1, "s"),
    ]
