"""Refereed battles among planets, with bases, landers and tugs."""

from functools import cache
from unittest.mock import patch

from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import Place, StartBattle
from rules.core.dice.roller import Roller
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.deployment import PlaceBody
from tests.rules.fullthrust.arena import DESIGNS, Arena, hood
from tests.table import ALICE, BOB


def _design(name, *systems, thrust=4, **more):
    keys = {"name": name, "edition": "fleet-book", "mass": 100, "thrust": thrust, "hull": 40, **more}
    keys["systems"] = ["2 firecon", *systems]
    return "[[design]]\n" + "".join(f"{key} = {repr(value).lower()}\n" for key, value in keys.items())


_BASE = {"base": True, "thrust": 0, "ftl": False}
MORE_DESIGNS = "\n".join(
    [
        _design("Fort", "beam-2", "pulse torpedo", "fighter bay", "salvo launcher", "magazine (2)", **_BASE),
        _design("Bunker", "beam-2", armour=4, **_BASE),
        _design("Bombard", "beam-2", "ortillery", "pulse torpedo", "fighter bay"),
        _design("Brick"),
        _design("Picket", "3 PDS"),
        _design("Wedge", thrust=6, streamlining="partial"),
        _design("Slow wedge", thrust=5, streamlining="partial"),
        _design("Dart", streamlining="full"),
        _design("Tug", "beam-2", thrust=6, hull=12, tows=100),
        '[[design]]\nname = "Archer"\nmass = 36\nthrust = 4\nsystems = ["missile"]',
    ]
)
"""None has a screen, and all but Archer have mass 100."""

TERRA = {"name": "Terra", "x": 0, "y": 0, "diameter": 12, "gravity": 9.8, "atmosphere": True}
AIRLESS = TERRA | {"atmosphere": False}
PEBBLE = AIRLESS | {"gravity": 1}
CONSORT = hood("Brick", x=-100, y=-100, name="Ajax")
"""It keeps the battle open when Hood is lost."""


def world(body, *ships, **options):
    table = _fleets(tuple(ship._replace(x=0, y=0, course=12, velocity=0) for ship in ships), **options).fork()
    if body:
        table.do(PlaceBody(**body))
    for ship in ships:
        table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity))
    return table


@cache
def _fleets(ships, **options):
    with patch.object(Roller, "die", return_value=1):
        table = _yard(**options).fork()
        for ship in ships:
            table.commission(ship.name, ship.design, ship.by)
        for player in (ALICE, BOB):
            table.do(SetStanding(ship="all", reaction="all", policy="never"), player)
        table.do(StartBattle())
    return table


@cache
def _yard(**options):
    table = Arena(thresholds="dice", **options)
    table.bring(DESIGNS + MORE_DESIGNS)
    return table


def craft(table):
    """The one thing that has been launched."""
    (only,) = craft_in(table.campaign, table.battle.id)
    return only
