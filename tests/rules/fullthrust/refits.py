"""Refereed battles between big hulls that carry only what a test names."""

import json
from functools import cache
from unittest.mock import patch

from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import Place, StartBattle
from rules.core.dice.roller import Roller
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.events import CaughtGoingHome, CraftAttacked, FightersFired, PointDefenceFired
from rules.fullthrust.deployment import PlaceBody
from tests.rules.fullthrust.arena import Arena
from tests.table import events


def second(*systems):
    """50 boxes in rows of 12/12/13/13, with three fire controls."""
    return f"mass = 100\nthrust = 4\nsystems = {json.dumps(systems)}"


def book(*systems, armour=0):
    """80 boxes in rows of 20, with one fire control."""
    fitted = json.dumps([*systems, "firecon"])
    return f'edition = "fleet-book"\nmass = 200\nthrust = 4\nhull = 80\narmour = {armour}\nsystems = {fitted}'


def built(**keys):
    """A Ship Builder ship of 80 boxes."""
    hull = {"points": 80, "rows": 4, "stealth": "0", "streamlining": "none"}
    return json.dumps({"name": "NAME", "mass": 200, "hull": hull, **keys})


def fight(*ships, planet=None, **options):
    """Each ship's design is the text from `second`, `book` or `built`. A planet is its x, y and diameter."""
    return _fight(ships, planet, **{"thresholds": "dice", **options}).fork()


@cache
def _fight(ships, planet, **options):
    with patch.object(Roller, "die", return_value=1):
        table = _campaign(**options).fork()
        for ship in ships:
            name = f"{ship.name} class"
            is_json = ship.design.startswith("{")
            table.bring(ship.design.replace("NAME", name) if is_json else f'name = "{name}"\n{ship.design}')
            table.commission(ship.name, name, ship.by)
        for player in dict.fromkeys(ship.by for ship in ships):
            table.do(SetStanding(ship="all", reaction="all", policy="never"), player)
        table.do(StartBattle())
        if planet:
            table.do(PlaceBody(x=planet[0], y=planet[1], diameter=planet[2]))
        for ship in ships:
            table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity))
    return table


@cache
def _campaign(**options):
    return Arena(**options)


def craft(table, name):
    """By its ship and tag, as in `Hood Bay1`. None once it is gone."""
    return next((each for each in table.campaign.all(Craft) if each.name(table.campaign) == name), None)


def place(table, name):
    return tuple(round(part, 3) for part in craft(table, name).at)


def skirmishes(entry, who):
    """The dice that a craft threw, or that a ship threw at craft."""
    by_craft = events(entry, CraftAttacked | FightersFired | CaughtGoingHome)
    by_ships = events(entry, PointDefenceFired)
    return [
        *(each for each in by_craft if each.craft.name == who),
        *(each for each in by_ships if each.ship.name == who),
    ]


def dice_thrown(entry, who):
    return sum(1 if isinstance(event, CaughtGoingHome) else len(event.dice) for event in skirmishes(entry, who))


def harm(table, ship="Gorkon"):
    return table.ft_ship(ship).armour_lost, table.ft_ship(ship).damage


def damage(table, ship="Gorkon"):
    return table.ft_ship(ship).damage


def idle(table, turns):
    for _ in range(turns):
        entry = table.play("all: hold fire")
    return entry
