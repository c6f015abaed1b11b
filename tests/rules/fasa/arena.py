"""A FASA duel between Alice's Hood and Bob's Gorkon, in ships that have every weapon and power to spare."""

import json
from copy import copy
from functools import cache

from bot.games.fasa.reminders import still_to_come
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.files.load import Load
from rules.campaign.umpire.commands import SetOption
from rules.core.refusal import Refusal
from rules.fasa.events import RolledUnder, Struck
from rules.fasa.fire.commands import Fire, ReportHit
from rules.fasa.phases import Phases
from rules.fasa.power.commands import Allocate
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip
from tests.table import ALICE, BOB, Table, events, text

DIAGONALS = ("f/p", "f/s", "a/p", "a/s")
# Each point of this superstructure is 1% of the crew.
HULL = {"superstructure": 200, "warp": 96, "impulse": 4, "movement_ratio": "3/1", "shield_ratio": 1, "shield_max": 20}
WEAPONS = {
    "B1": {"arcs": "f/p/s", "chart": "R", "power": 10},
    "B2": {"arcs": "f", "chart": "R", "power": 5, "bonus": [3, 7, 11], "bank": 2},
    "B3": {"arcs": "f/p", "chart": "R", "power": 9, "heavy": True},
    "B4": {"arcs": "f/p", "chart": "R", "power": 10, "module": "heavy_phaser"},
    "B5": {"arcs": "f", "chart": "R", "power": 12, "module": "heavy_disruptor"},
    "B6": {"arcs": "f", "chart": "R", "power": 11, "module": "plasma_disruptor"},
    "B7": {"arcs": "f", "chart": "R", "power": 12, "module": "spiral_wave"},
    "B8": {"arcs": "f", "chart": "R", "power": 6, "module": "pulse_disruptor"},
    "B9": {"arcs": "p", "chart": "R", "power": 4},
    "B10": {"arcs": "s", "chart": "R", "power": 4},
    "B11": {"arcs": "a", "chart": "R", "power": 4},
    "T1": {"arcs": "f", "chart": "R", "power": 2, "damage": 10, "kind": "torpedo"},
    "T2": {"arcs": "f", "chart": "R", "power": 3, "damage": 10, "module": "disruptor_missile"},
    "T3": {"arcs": "f", "chart": "R", "power": 6, "damage": 24, "module": "plasma_missile"},
    "T4": {"arcs": "f", "chart": "R", "power": 4, "damage": 24, "module": "pulse_torpedo"},
    "P1": {"arcs": "f", "chart": "M", "power": 10, "table": "heavy"},
}
SCOUT, CRUISER = "Kinshaya Scout Globe", "Kinshaya Cruiser Globe"
# The faces of our own damage chart, for a hit on the front.
GENERATOR, BEAM, MISSILE, HALF, SUPERSTRUCTURE, SENSORS, BRIDGE = 1, 2, 4, 5, 6, 9, 10


def globe(name="Globe", **changes):
    banks = [{"module": "epb", "arcs": arcs, "chart": "W", "damage": 4, "bank": 2} for arcs in DIAGONALS]
    tubes = [{"module": "edt", "arcs": arcs, "count": 2} for arcs in DIAGONALS]
    return {"name": name, **HULL, "globe": "scout", "weapon": banks + tubes} | changes


DESIGNS = (
    {"name": "Arsenal", **HULL, "cloak": 12, "weapon": list(WEAPONS.values())},
    {"name": "Skiff", **HULL, "warp": 20, "shield_max": 12, "shield_ratio": "1/3", "weapon": [WEAPONS["B1"]]},
    globe("Globe"),
    globe("Binary Globe", shield_ratio="1/2"),
)


class Arena(Table):
    """Hood acts and Gorkon is the target, unless a test says otherwise."""

    def owner(self, ship):
        return ALICE if self.ship(ship).side == self.side("Federation").id else BOB

    def option(self, **options):
        for name, value in options.items():
            self.do(SetOption(name=name, value=value))
        return self

    def load(self, **document):
        return self.do(Load(text=json.dumps(document)))

    def order(self, kind, ship="Hood", /, **fields):
        return self.do(kind(ship=ship, **fields), self.owner(ship))

    def allocate(self, weapons=None, ship="Hood", **more):
        return self.order(Allocate, ship, weapons=weapons, **more)

    def next(self, times=1, dice=None):
        return [self.do(NextTurn(dice=dice), ALICE) for _ in range(times)][-1]

    def go_to(self, turn, phase=1):
        while (self.phases.turn, self.phases.phase) < (turn, phase):
            self.next()
        return self

    def fire(self, weapon, ship="Hood", **more):
        shot = {"target": "Gorkon" if ship == "Hood" else "Hood", "range": 1, "arc": "f", "side": 2}
        return self.order(Fire, ship, weapon=weapon, **shot | more)

    def strike(self, damage, side=2, ship="Gorkon", **more):
        return self.order(ReportHit, ship, damage=damage, side=side, **more)

    def fasa_ship(self, ship="Gorkon"):
        return self.campaign.get(FasaShip, self.ship(ship).id)

    def power(self, ship="Gorkon"):
        return self.campaign.get(Power, self.ship(ship).id)

    def damage(self, ship="Gorkon"):
        return self.fasa_ship(ship).damage

    def shields(self, ship="Gorkon"):
        return self.power(ship).shields

    def charges(self, ship="Hood"):
        return {charge.tag: charge.left for charge in self.power(ship).charges}

    def reminders(self, ship="Hood"):
        return list(still_to_come(self.campaign.options, self.fasa_ship(ship), self.power(ship), self.phases))

    @property
    def phases(self):
        return self.campaign.get(Phases, self.battle.id)


@cache
def _yard():
    table = Arena(table_dice="on")
    table.load(design=DESIGNS)
    return table


def yard():
    """No ships yet. A command replaces a table's campaign and journal, so a copy may share them."""
    return copy(_yard())


@cache
def _duel(hood, gorkon):
    table = yard()
    table.commission("Hood", hood)
    table.commission("Gorkon", gorkon, by=BOB)
    table.fight()
    for ship in ("Hood", "Gorkon"):
        table.allocate("none", ship)
    return table


def duel(hood="Arsenal", gorkon="Arsenal", **options):
    """In the first power allocation, with no power given to anything."""
    return copy(_duel(hood, gorkon)).option(**options)


def armed(weapons=None, hood="Arsenal", gorkon="Arsenal", shields=None, theirs=None, **options):
    """In phase 1. `weapons` are Hood's, and `shields` and `theirs` are Gorkon's shields and weapons."""
    table = duel(hood, gorkon, **options)
    if weapons:
        table.allocate(weapons)
    if shields or theirs:
        table.allocate(theirs, "Gorkon", shields=shields)
    table.next()
    return table


def refusal(deed, *values, **fields):
    try:
        deed(*values, **fields)
    except Refusal as refused:
        return str(refused)
    raise AssertionError("That was not refused")


def blows(entry):
    """Each as its side and its points."""
    return [(struck.side, struck.points) for struck in events(entry, Struck)]


def needs(entry):
    return [rolled.need for rolled in events(entry, RolledUnder)]


def sent(entry, table, member):
    """All that this player may read."""
    side = table.campaign.side_of(member.id)
    return text(entry.replace(events=tuple(event for event in entry.events if event.seen_by(member.id, side))))
