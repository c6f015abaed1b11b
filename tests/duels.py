"""Refereed battles of any game between any two players, through the rules alone and as fast as they go.

A player is a level of the computer, such as "admiral", or a script: a function of an `OrderEntry` and the ships that
want orders. It reads `entry.view` and `entry.call`, and calls `entry.set_order`.
"""

import hashlib
import os
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from unittest.mock import patch

from rules import engine
from rules.battle.battle import Battle
from rules.battle.control import COMPUTER
from rules.campaign.battles.resolve import referee_of
from rules.campaign.battles.start import StartBattle
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.fleet.designs import ImportDesigns
from rules.campaign.fleet.point_awards import Share
from rules.campaign.fleet.ships import Commission
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join, LeaveSide
from rules.campaign.umpire.commands import SetOption
from rules.core.grouping import grouped
from rules.core.participants import WARDROOM, Member
from rules.core.state import Campaign

BATTLES = int(os.environ.get("BATTLES", "200"))
JOBS = int(os.environ.get("JOBS", "1"))
UMPIRE = Member(id=1001, name="umpire", manages=True)
SEATS = {"Federation": Member(id=1002, name="alice"), "Klingon": Member(id=1003, name="bob")}
WARSHIPS = (
    "Frigate",
    "Destroyer",
    "Light cruiser",
    "Escort cruiser",
    "Heavy cruiser",
    "Super heavy cruiser",
    "Battlecruiser",
    "Battleship",
)


class QuickTable:
    """A campaign with none of the checks that `tests.table.Table` makes after each command."""

    def __init__(self, seed):
        self.seed, self.now = seed, datetime(2026, 1, 1, tzinfo=UTC)
        self.campaign, self.journal = Campaign({}), []

    def entropy(self, id):
        return hashlib.sha256(f"{self.seed}:{id}".encode()).digest()

    def do(self, command, by=UMPIRE):
        signed = engine.Submission(command, by, self.now, len(self.journal) + 1)
        outcome = engine.apply(self.campaign, signed, self.entropy, self.journal)
        self.campaign = outcome.campaign
        self.journal.append(outcome.entry)
        return outcome.entry

    def meet_next_deadline(self):
        deadline = next_deadline(self.campaign)
        self.now = max(self.now, deadline.due)
        return self.do(RunDeadline(deadline=deadline), WARDROOM)

    @property
    def battle(self):
        return self.campaign.all(Battle)[-1]

    @property
    def winner(self):
        """The seat, or None for a draw."""
        return self.battle.sides.index(self.battle.winner) if self.battle.winner else None

    def events(self, kind):
        return [event for entry in self.journal for event in entry.events if isinstance(event, kind)]


def fleet_of(seed, ships=5, designs=WARSHIPS):
    return random.Random(seed).choices(designs, k=ships)


def mustered(seed, fleets, designs=None, **options):
    """A campaign in which each seat has its fleet, a list of designs, and nobody plays either."""
    table = QuickTable(seed)
    table.do(Create(name="Duel"))
    for name, value in {"starting_points": 30, "assassination": "off", "fleet_points": 100_000, **options}.items():
        table.do(SetOption(name=name, value=str(value)))
    if designs:
        table.do(ImportDesigns(text=designs))
    for (side, player), fleet in zip(SEATS.items(), fleets, strict=True):
        table.do(Join(side=side), player)
        for n, design in enumerate(fleet, 1):
            table.do(Commission(design=design, name=f"{side} {n}"), player)
        if table.campaign.options.starting_points:
            table.do(Share(ship="all"), player)
        table.do(LeaveSide(), player)
    return table


def fight_out(table, players):
    """Fight the table's latest battle to its end, with a player for each of its sides, in their order."""
    referee = referee_of(table.campaign, table.battle)
    by_side, computer = dict(zip(table.battle.sides, players, strict=True)), referee.give_ai_orders

    def give_orders(draft, call, ships):
        for side, own in grouped(ships, lambda ship: ship.side).items():
            if isinstance(player := by_side[side], str):
                if draft.options.computer != player:
                    draft.update(draft.info, options=draft.options.replace(computer=player))
                computer(draft, call, own)
            else:
                player(referee.order_entry(draft, call, COMPUTER, side), own)

    with patch.object(referee, "give_ai_orders", give_orders):
        while table.battle.open:
            table.meet_next_deadline()
    return table


def duel(seed, players, fleets, start=None, designs=None, **options):
    """The table after one battle. `start` holds any arguments for `StartBattle`, such as its scenario."""
    table = mustered(seed, fleets, designs, **options)
    table.do(StartBattle(battle_kind="refereed", **(start or {})))
    return fight_out(table, players)


@dataclass(frozen=True)
class Tally:
    won: int
    lost: int
    drawn: int

    @property
    def share(self):
        """Of the battles that were decided."""
        return self.won / max(1, self.won + self.lost)

    def __str__(self):
        return f"won {self.won}, lost {self.lost}, drew {self.drawn}: {self.share:.0%} of those decided"


def over_seeds(battle, seeds):
    """What a function of a seed returns for each. With `JOBS` over 1, both must be fit to pickle."""
    if JOBS == 1:
        return [battle(seed) for seed in seeds]
    with ProcessPoolExecutor(JOBS) as pool:
        return list(pool.map(battle, seeds))


@dataclass(frozen=True)
class Pairing:
    """One player against another, with mirrored fleets. Each fleet is fought with twice, from each seat in turn."""

    player: object
    opponent: object
    fleet_of: object = fleet_of
    settings_of: object = None
    """A function of the fleet's seed, which returns further arguments for `duel`."""

    def table(self, seed):
        pick, seat = divmod(seed, 2)
        players, fleet = (self.player, self.opponent), self.fleet_of(pick)
        settings = self.settings_of(pick) if self.settings_of else {}
        return duel(seed, players[::-1] if seat else players, (fleet, fleet), **settings)

    def __call__(self, seed):
        winner = self.table(seed).winner
        return "drawn" if winner is None else "won" if winner == seed % 2 else "lost"

    def tally(self, battles=BATTLES, first_seed=0):
        results = Counter(over_seeds(self, range(first_seed, first_seed + battles)))
        return Tally(results["won"], results["lost"], results["drawn"])
