"""A refereed duel. Unless a test moves them, Hood is at 0, 0 facing up the map, and Gorkon faces it from 0, 6."""

from copy import copy
from functools import cache

from rules.battle.orders.calls import call_in
from rules.campaign.battles.order_commands import GiveOrders
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.core.state import View
from rules.fasa.events import FireDeclared, PhaseFought, RolledUnder
from rules.fasa.movement.positions import FasaPosition
from tests.rules.fasa.arena import Arena, yard
from tests.table import BOB

IDLE = "hold; arm none; shields 0; hold fire"


class Refereed(Arena):
    def place(self, ship, x, y, course):
        self.do(Place(ship=ship, x=x, y=y, course=course, velocity=0))
        return self

    def write(self, line, ship="Hood"):
        return self.do(GiveOrders(text=f"{ship}: {line}", ready=False), self.owner(ship))

    def turn(self, hood=IDLE, gorkon=IDLE):
        for ship, line in (("Hood", hood), ("Gorkon", gorkon)):
            if line:
                self.write(line, ship)
        return self.do(Resolve())

    def pose(self, ship="Hood", seen_by=None):
        view = self.view(seen_by) if seen_by else self.campaign
        return view.get(FasaPosition, self.ship(ship).id).pose

    def view(self, ship="Hood"):
        return View(self.campaign, self.owner(ship).id, self.ship(ship).side)

    @property
    def call(self):
        return call_in(self.campaign, self.battle.id)


@cache
def _duel(hood, gorkon):
    table = yard()
    table.__class__ = Refereed
    table.commission("Hood", hood)
    table.commission("Gorkon", gorkon, by=BOB)
    table.do(StartBattle(battle_kind="refereed"))
    return table.place("Hood", 0, 0, 12).place("Gorkon", 0, 6, 6)


def duel(hood="Arsenal", gorkon="Arsenal", **options):
    return copy(_duel(hood, gorkon)).option(**options)


def shots(entry, ship="Hood"):
    """Each as its phase, weapon, range and the shield struck."""
    found = []
    for event in entry.events:
        if isinstance(event, PhaseFought):
            phase = event.phase
        elif isinstance(event, FireDeclared):
            volley = event
        elif isinstance(event, RolledUnder) and event.attempt.purpose == "hit" and event.ship.name == ship:
            found.append((phase, event.attempt.item, volley.range, volley.side))
    return found
