"""The campaigns that are measured, made by ordinary commands."""

import hashlib
from itertools import product
from math import ceil, dist
from random import Random

from discord.utils import utcnow

from rules import engine
from rules.campaign.battles.order_commands import GiveOrders, Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.fleet.ships import Commission
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.core.participants import WARDROOM, Member
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.table.positions import Position
from rules.officers.officer import Officer

UMPIRE = Member(id=1001, name="umpire", manages=True)
PLAYERS = {"Federation": Member(id=1002, name="alice"), "Klingon": Member(id=1003, name="bob")}
ALICE, BOB = PLAYERS.values()
SQUADRON = ("Heavy cruiser",) * 5 + ("Battleship",)
"""Six ships with 25 officers."""
FRONT = 40
SPACING = 2
APART = 16
"""MU between the front ranks. Beams reach 12, 24 or 36."""
_SYLLABLES = ("ka", "ren", "tor", "vi", "mel", "dor", "sa", "lun", "gra", "thi", "bel", "no")


def ship_names(number, seed=0):
    return Random(seed).sample(["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)], number)


class Workload:
    """Two players with equal fleets."""

    def __init__(self, ships, squadron=SQUADRON):
        self.campaign, self.entry = Campaign({}), None
        self.do(Create(name="Benchmark"))
        for side, player in PLAYERS.items():
            self.do(Join(side=side), player)
        for n, name in enumerate(ship_names(ships)):
            self.do(Commission(design=squadron[n // 2 % len(squadron)], name=name, side=[*PLAYERS][n % 2]))
        assert ships % 12 or squadron != SQUADRON or len(self.campaign.all(Officer)) == ships * 25 // 6

    def do(self, command, by=UMPIRE):
        signed = engine.Submission(command, by, utcnow(), self.entry.number + 1 if self.entry else 1)
        outcome = engine.apply(self.campaign, signed, lambda id: hashlib.sha256(str(id).encode()).digest())
        self.campaign, self.entry = outcome.campaign, outcome.entry
        return self

    def engage(self, ships, spacing=SPACING):
        """Open a refereed battle, with the fleets in close ranks, face to face and within range."""
        fighting = self.campaign.all(Ship)[:ships]
        self.do(StartBattle(battle_kind="refereed", ships=", ".join(ship.name for ship in fighting)))
        for n, ship in enumerate(fighting):
            rank, file = divmod(n // 2, FRONT // spacing)
            x, y = APART / 2 + rank * spacing, ceil(file / 2) * (-1) ** file * spacing
            self.do(Place(ship=ship.name, x=x if n % 2 else -x, y=y, course=9 if n % 2 else 3, velocity=2))
        return self

    def fleet(self, player):
        return [ship for ship in self.campaign.all(Ship) if ship.battle and ship.owner == player.id]

    def orders(self, player):
        """A move and a volley at the nearest enemy, for each ship that is near enough, as `/battle orders` gives it."""
        places = {position.id: position.at for position in self.campaign.all(Position)}
        enemies, orders = self.fleet(BOB if player == ALICE else ALICE), []
        for ship in self.fleet(player):
            distance, target = min((dist(places[ship.id], places[enemy.id]), enemy.name) for enemy in enemies)
            if distance < 30:
                orders.append(GiveOrders(text=f"{ship.name}: P1+1; fire at {target}"))
        return orders

    def ready(self, orders):
        """Both players give every ship these orders, so that the turn is due."""
        for player in PLAYERS.values():
            self.do(GiveOrders(text=f"all: {orders}"), player).do(Ready(), player)
        return self

    def fight(self):
        return self.do(RunDeadline(deadline=next_deadline(self.campaign)), WARDROOM)
