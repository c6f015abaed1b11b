"""A campaign on a small map, where the number after a name is its value, and a star marks a yard:

Earth 3* - Alpha 1 - Mid 2* - Beta 0 - Kronos 3*
                      |
                    Nook 0 - Romulus 3*
"""

import json
from copy import copy
from functools import cache

from bot.messages.news.text import sentence
from rules import engine
from rules.campaign.battles.end import EndBattle
from rules.campaign.files.load import Load
from rules.campaign.fleet.ships import Commission, OrderShip
from rules.campaign.news import Gazette
from rules.campaign.players import Join
from rules.campaign.starmap.map_view import Dispatch, map_for
from rules.campaign.starmap.movement.fleet_orders import MoveFleet
from rules.campaign.starmap.records import ShipLocation, SideHoldings, holder_of
from rules.campaign.starmap.setup.homes import PlaceOnMap
from rules.campaign.umpire.clock import Advance
from rules.core.participants import Member
from tests.table import ALICE, BOB, CAROL, Table, events, text

ONLOOKER = Member(id=1005, name="dave")
PLAYERS = {"Federation": ALICE, "Klingon": BOB, "Romulan": CAROL}
SYSTEMS = (
    {"name": "Earth", "x": 0, "y": 0, "value": 3, "yard": True, "home": "Federation", "lanes": ["Alpha"]},
    {"name": "Alpha", "x": 1, "y": 0, "value": 1, "lanes": ["Mid"]},
    {"name": "Mid", "x": 2, "y": 0, "value": 2, "yard": True, "lanes": ["Beta", "Nook"]},
    {"name": "Beta", "x": 3, "y": 0, "lanes": ["Kronos"]},
    {"name": "Kronos", "x": 4, "y": 0, "value": 3, "yard": True, "home": "Klingon"},
    {"name": "Nook", "x": 2, "y": -1, "lanes": ["Romulus"]},
    {"name": "Romulus", "x": 3, "y": -1, "value": 3, "yard": True},
)
DESIGNS = """
design = [
    { name = "Tug", edition = "fleet-book", mass = 40, thrust = 2, hull = 10, tows = 20 },
    { name = "Fort", edition = "fleet-book", mass = 20, thrust = 0, hull = 10, ftl = false, base = true },
]
"""
ERRAND = {"brief": "Go.", "fields": ["engineer", "tactical"], "difficulty": 11, "points": 3, "danger": 1}
MONITOR = "System defence ship"
"""It has mass 14 and no FTL."""


def a_map(third_home=False, **more):
    return {"system": [*SYSTEMS[:-1], SYSTEMS[-1] | {"home": third_home}], **more}


class Sector(Table):
    def fork(self):
        twin = copy(self)
        twin.journal = list(self.journal)
        return twin

    def load(self, document):
        return self.do(Load(text=json.dumps(document)))

    def add(self, name, design="Heavy cruiser", side="Federation", at=None):
        self.do(Commission(design=design, name=name, side=side))
        if at:
            self.place(**{name: at})

    def place(self, **systems):
        for ship, system in systems.items():
            self.do(PlaceOnMap(ship=ship, system=system))

    def player_of(self, ship):
        return PLAYERS[self.campaign.side_name(self.ship(ship).side)]

    def move(self, ships, destination, stance=None, by=None):
        command = MoveFleet(ships=ships, destination=destination, stance=stance)
        return text(self.do(command, by or self.player_of(ships.split(",")[0])))

    def order(self, ship, order):
        return text(self.do(OrderShip(ship=ship, order=order), self.player_of(ship)))

    def turn(self, weeks=1):
        """The umpire turns the week, and any battles open. Returns the last turn's entry."""
        for _ in range(weeks):
            self.last_turn = self.do(Advance())
            self.wait(seconds=0)
        return self.last_turn

    def end(self, winner=None, battle=None):
        return text(self.do(EndBattle(winner=winner, battle=battle)))

    def location(self, ship):
        return self.campaign.get(ShipLocation, self.ship(ship).id)

    def at(self, *ships):
        return " ".join(self.location(ship).system for ship in ships)

    def holder(self, system):
        side = holder_of(self.campaign, system)
        return side and self.campaign.side_name(side)

    def holdings(self, side="Federation"):
        return self.campaign.get(SideHoldings, self.side(side).id)

    def dispatch(self, side="Federation"):
        """What the side was told as the week turned."""
        lines = next(each.lines for each in events(self.last_turn, Dispatch) if each.chart.viewer == side)
        return tuple(map(sentence, lines))

    def stories(self, side="Federation"):
        return [line for line in self.dispatch(side) if " went down from " in line]

    def news(self, topic):
        (gazette,) = events(self.last_turn, Gazette)
        return tuple(map(sentence, gazette.on(topic)))

    def star(self, system, member=ALICE):
        return next(s for s in map_for(engine.view(self.campaign, member.id)).stars if s.system.name == system)


@cache
def _sector(seed, sides, weeks, target, **options):
    table = Sector(seed, **{"map_battles": "table", "thresholds": "dice", "assassination": "off", **options})
    table.bring(DESIGNS)
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    if sides == 3:
        table.do(Join(side="Romulan"), CAROL)
        table.commission("Talon", by=CAROL)
    table.load(a_map(sides == 3, weeks=weeks, target=target))
    return table


def sector(seed=0, sides=2, weeks=None, target=None, **options):
    """The heavy cruisers Hood, Gorkon and, with three sides, Talon are at their homes. Battles are at a table."""
    return _sector(seed, sides, weeks, target, **options).fork()


def facing(hood=None, gorkon=None, **options):
    """Hood from Alpha and Gorkon from Beta have orders for Mid, in these stances."""
    table = sector(**options)
    table.place(Hood="Alpha", Gorkon="Beta")
    table.move("Hood", "Mid", hood)
    table.move("Gorkon", "Mid", gorkon)
    return table


def crossing(hood=None, gorkon=None, **options):
    """Hood at Alpha and Gorkon at Mid each have orders for the other's home."""
    table = sector(**options)
    table.place(Hood="Alpha", Gorkon="Mid")
    table.move("Hood", "Kronos", hood)
    table.move("Gorkon", "Earth", gorkon)
    return table
