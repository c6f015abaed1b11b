"""Opportunity fire: who fires on an enemy as it moves, by the standing `guard` order."""

from rules.core.state import Campaign
from rules.starcruiser.records import HexPosition
from rules.starcruiser.units import Unit


def guard_reach(campaign: Campaign, watcher: Unit) -> int:
    position = campaign.get(HexPosition, watcher.key[0])
    remote = position.remote(watcher.key[1]) if watcher.key[1] else None
    return remote.mission.reach if remote else position.guard.reach


def takes_opportunity_fire(campaign: Campaign, watcher: Unit, mover: Unit) -> bool:
    """A flight of missiles fires only on a ship, and only on its own target if it has one."""
    position = campaign.get(HexPosition, watcher.key[0])
    if position.guard.against not in ("all", "ships" if mover.crewed else "missiles"):
        return False
    if remote := position.remote(watcher.key[1]):
        on_target = mover.crewed and remote.mission.target in (None, mover.key[0])
        return on_target and watcher.range_to(mover) <= remote.mission.reach
    return watcher.range_to(mover) <= position.guard.reach
