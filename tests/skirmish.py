"""Whole refereed battles between fleets picked by seed, for the tests and the benchmark."""

import random
from dataclasses import dataclass

from rules.battle.battle import Battle
from rules.battle.events import BattleClosed
from rules.battle.orders.calls import call_in
from rules.campaign.battles.order_commands import Ready
from rules.campaign.battles.start import StartBattle
from rules.campaign.fleet.point_awards import Share
from rules.campaign.fleet.ships import Commission
from rules.campaign.players import LeaveSide
from rules.core.draft import NeedsConfirmation
from rules.core.ships import Ship
from tests.table import ALICE, BOB, Table

SEATS = ("Federation", "Klingon")
WARSHIPS = {
    "Frigate": 65,
    "Destroyer": 92,
    "Light cruiser": 190,
    "Escort cruiser": 195,
    "Heavy cruiser": 238,
    "Super heavy cruiser": 267,
    "Battlecruiser": 381,
    "Battleship": 447,
}
TERRAIN = (None, None, "asteroid-field", "contested-world")


@dataclass(frozen=True)
class Result:
    winner: int | None
    """The seat: 0 starts on the left."""
    destroyed: tuple[int, ...]
    turns: int
    table: Table


def fleet_of(rng, points=750):
    designs = []
    while affordable := [name for name, cost in WARSHIPS.items() if cost <= points]:
        designs.append(rng.choice(affordable))
        points -= WARSHIPS[designs[-1]]
    return designs


def fight(seed, fleets, idle_seat=None, scenario=None, **options):
    """The computer plays both seats, but for one whose player only ever says Ready."""
    table = Table(seed, starting_points=30, assassination="off", **options)
    for seat, (side, player) in enumerate(zip(SEATS, (ALICE, BOB), strict=True)):
        for n, design in enumerate(fleets[seat], 1):
            table.do(Commission(design=design, name=f"{side} {n}"), player)
        table.do(Share(ship="all"), player)
        if seat != idle_seat:
            table.do(LeaveSide(), player)
    table.do(StartBattle(battle_kind="refereed", scenario=scenario))
    battle = table.campaign.all(Battle)[0]
    while (battle := table.campaign.get(Battle, battle.id)).open:
        if idle_seat is not None and call_in(table.campaign, battle.id):
            try:
                table.do(Ready(), (ALICE, BOB)[idle_seat])
            except NeedsConfirmation as warning:
                table.do(warning.confirmed, (ALICE, BOB)[idle_seat])
        table.wait(hours=1 if idle_seat is not None else 24)
    return Result(
        winner=battle.sides.index(battle.winner) if battle.winner else None,
        destroyed=_destroyed(table),
        turns=battle.turn,
        table=table,
    )


def _destroyed(table):
    """The enemy's points that each seat destroyed or made strike, from the closing report."""
    closed = next(event for entry in table.journal for event in entry.events if isinstance(event, BattleClosed))
    lost = [outcome for outcome in closed.outcomes if outcome.state not in ("active", "withdrawn")]
    return tuple(sum(table.campaign.get(Ship, o.ship.id).points for o in lost if o.side != side) for side in SEATS)


def both_ways(seed):
    """Two different fleets, each from each seat, with the rules' options and the terrain varied by the seed."""
    rng = random.Random(seed)
    fleets, scenario = [fleet_of(rng), fleet_of(rng)], rng.choice(TERRAIN)
    options = {
        "thresholds": rng.choice(["cards", "dice"]),
        "extra_cards": "on",
        "pace": rng.choice(["one", "one", "two"]),
    }
    return [fight(seed, order, scenario=scenario, **options) for order in (fleets, fleets[::-1])]


def against_an_idler(seed):
    """Equal fleets in open space. Returns the result and the computer's seat, which alternates."""
    fleet = fleet_of(random.Random(seed))
    return fight(seed, [fleet, fleet], idle_seat=seed % 2), 1 - seed % 2


def won_outright(result, seat):
    """Not merely outlasting an enemy that flew off the table: it must also have destroyed more."""
    return result.winner == seat and result.destroyed[seat] > result.destroyed[1 - seat]
