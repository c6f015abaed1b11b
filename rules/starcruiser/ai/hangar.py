"""When the computer keeps a fighter in its carrier, and when it brings one back."""

from rules.battle.maps.hexes import distance
from rules.battle.orders.intents import Intent
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.combat.carriers import carriers_for
from rules.starcruiser.orders.model import StarCruiserOrder
from rules.starcruiser.records import POWER

LAUNCH_WITHIN = 20
"""Hexes from an enemy."""


def hangar_order(now: HexSituation) -> StarCruiserOrder | None:
    """None if it is to fight. One that has no weapon left goes back, once its missiles have struck."""
    design, position = now.cruiser.design, now.position
    if position.aboard:
        near = any(distance(position.at, each.at) <= LAUNCH_WITHIN for each in (*now.known, *now.suspects))
        return None if (near or now.places) and design.ma else StarCruiserOrder()
    has_guns = POWER not in position.lost and set(design.guns) - set(position.lost)
    if has_guns or any(type.shots for type in now.aboard()) or position.remotes or not (design.gun or design.ordnance):
        return None
    carriers = carriers_for(now.view, now.ship)
    return StarCruiserOrder(intent=Intent(goal="follow", ship=carriers[0].id)) if carriers else None
