"""The defences that a shot at a ship meets."""

from math import dist

from rules.battle.battle import Battle
from rules.battle.teams import is_enemy
from rules.core.modules import classes_in
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

Defences = tuple[tuple[Defence, int], ...]
"""Each with its level."""
DEFENCES = tuple(each() for each in classes_in("rules.fullthrust.defences", Defence))
_TYPES = {type for defence in DEFENCES for type in defence.types}
_SHARED = {type for defence in DEFENCES for type in defence.types if defence.reach}


def own_defences(campaign: Campaign, ft_ship: FullThrustShip) -> Defences:
    fitted = _TYPES.intersection([system.type for system in ft_ship.design.systems])
    if not fitted:
        return ()
    levels = ((each, each.level(campaign, ft_ship)) for each in DEFENCES if fitted.intersection(each.types))
    return tuple((defence, level) for defence, level in levels if level)


def _sharers(campaign: Campaign, battle: int) -> list[int]:
    ft_ships = campaign.each(FullThrustShip, campaign.get(Battle, battle).ships)
    return [each.id for each in ft_ships if any(system.type in _SHARED for system in each.design.systems)]


def defences_of(campaign: Campaign, target: Ship) -> Defences:
    """Its own, and the best of each that friends lend it. A cloaked ship neither lends nor borrows."""
    own = own_defences(campaign, campaign.get(FullThrustShip, target.id))
    sharers = campaign.cached(_sharers, target.battle) if _SHARED and target.battle else ()
    if not sharers or (here := campaign.get(Position, target.id)).hidden_by:
        return own
    levels = dict(own)
    for friend in campaign.each(Ship, sharers):
        if is_on_the_table(campaign, friend) and not is_enemy(campaign, target, friend.side):
            there = campaign.get(Position, friend.id)
            for defence, level in own_defences(campaign, campaign.get(FullThrustShip, friend.id)):
                if defence.reach and not there.hidden_by and within(dist(here.at, there.at), defence.reach):
                    levels[defence] = max(level, levels.get(defence, 0))
    return tuple((defence, levels[defence]) for defence in DEFENCES if defence in levels)


def defended(aim: ShotConditions, weapon: Weapon, defences: Defences) -> ShotConditions:
    for defence, level in defences:
        aim = defence.against(aim, weapon, level)
    return aim
