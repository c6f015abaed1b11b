"""Refereed battles with every ship where a test wants it."""

from copy import copy
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from rules.battle.events import OrdersSaved
from rules.battle.orders.calls import call_in, waited_for
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.order_commands import GiveOrders, Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import AddPlayer
from rules.core.dice.roller import Roller
from rules.core.participants import Member
from rules.fullthrust.commands.cards import DrawEvent
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.fullthrust.order import line_of, order_of
from rules.fullthrust.referee_events import Fired
from rules.fullthrust.table.positions import Position
from tests.table import ALICE, BOB, CAROL, Table, events

DESIGNS = """
[[design]]
name = "Gunboat"
mass = 36
thrust = 5
systems = ["A", "B", "C", "needle beam", "pulse torpedo", "submunition"]

[[design]]
name = "Barge"
mass = 100
thrust = 2
systems = ["C"]

[[design]]
name = "Lancer"
edition = "fleet-book"
mass = 100
thrust = 5
hull = 20
systems = ["Beam-3 (all)", "Beam-2", "Beam-1", "needle beam", "pulse torpedo", "submunition", "3 firecon"]

[[design]]
name = "Tortoise"
edition = "fleet-book"
mass = 100
thrust = 1
hull = 32
armour = 6
systems = ["Beam-4", "firecon", "3 screen"]
"""
"""Barge has rows of 12/12/13/13 and no screen. Tortoise has rows of 8, and screen level 2 with a spare."""


class At(NamedTuple):
    name: str
    by: Member
    x: float
    y: float
    course: int = 12
    velocity: int = 0
    design: str = "Heavy cruiser"
    crew: str | None = None
    points: tuple[tuple[str, int], ...] = ()


def hood(design="Heavy cruiser", x=0, y=0, course=12, velocity=0, crew=None, name="Hood", by=ALICE, **points):
    return At(name, by, x, y, course, velocity, design, crew, tuple(points.items()))


def gorkon(design="Heavy cruiser", x=0, y=10, course=6, velocity=0, crew=None, name="Gorkon", by=BOB, **points):
    return At(name, by, x, y, course, velocity, design, crew, tuple(points.items()))


FAR_OFF = gorkon(x=200, y=200)


class Arena(Table):
    def order(self, text, by=ALICE, **more):
        """Returns the receipt."""
        return events(self.do(GiveOrders(text=text, **more), by), OrdersSaved)[0]

    def fault(self, text, by=ALICE):
        return self.refused(GiveOrders(text=text), by)

    def play(self, alice=None, bob="all: hold fire"):
        """Answer one call, with Ready alone from anyone who has no text. Returns the entry that resolved it."""
        for text, player in ((alice, ALICE), (bob, BOB), (None, CAROL)):
            if text:
                assert self.order(text, player).faults == ()
            if player.id in self.waited_for:
                self.do(Ready(despite_warnings=True), player)
        (entry,) = self.wait(seconds=0)
        return entry

    def befall(self, ship, *cards):
        for card in cards:
            self.do(DrawEvent(ship=ship, card=card))

    def suffer(self, ship, card):
        """Deal an event, and play a quiet turn so that it is in effect."""
        self.befall(ship, card)
        self.play("all: hold fire")

    def knock_out(self, ship, *systems):
        for system in systems:
            self.do(ReportSystem(ship=ship, system=system, state="out"))

    @property
    def call(self):
        return call_in(self.campaign, self.battle.id)

    @property
    def waited_for(self):
        return waited_for(self.campaign, self.call, self.now)

    def position(self, ship):
        return self.campaign.get(Position, self.ship(ship).id)

    def flight(self, ship):
        position = self.position(ship)
        return round(position.at[0], 3), round(position.at[1], 3), position.course, position.velocity

    def sheet(self, ship):
        return order_of(self.campaign, self.ship(ship))

    def line(self, ship):
        return line_of(self.campaign, self.ship(ship), self.sheet(ship))

    def actions(self, officer):
        return self.officer(officer).actions

    def fork(self):
        twin = copy(self)
        twin.journal = list(self.journal)
        return twin


def arena(*ships, standing="never", carol=None, **options):
    """By default Hood at the origin faces Gorkon, 10 MU ahead. Nobody reacts unless `standing` is None or says so."""
    return _arena(ships or (hood(), gorkon()), standing, carol, **{"thresholds": "dice", **options}).fork()


@cache
def _arena(ships, standing, carol, **options):
    with patch.object(Roller, "die", return_value=1):
        table = _yard(carol, **options).fork()
        for ship in ships:
            table.commission(ship.name, ship.design, ship.by, ship.crew, **dict(ship.points))
        for player in dict.fromkeys(ship.by for ship in ships if standing):
            table.do(SetStanding(ship="all", reaction="all", policy=standing), player)
        table.do(StartBattle())
        for ship in ships:
            table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity))
    return table


@cache
def _yard(carol, **options):
    table = Arena(**options)
    table.bring(DESIGNS)
    if carol:
        table.do(AddPlayer(member=CAROL, side=carol))
    return table


def attacks(entry, ship="Hood"):
    return [event for event in events(entry, Fired) if event.ship.name == ship]


def thrown(entry, ship="Hood"):
    """How many dice each weapon threw, by target."""
    return {fired.target.name: {w.tag: len(w.faces) for w in fired.weapons} for fired in attacks(entry, ship)}
