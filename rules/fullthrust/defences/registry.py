"""The defences that a shot at a ship meets."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.battle.battle import Battle
from rules.battle.maps.map_view import Point
from rules.battle.teams import is_enemy
from rules.core.modules import classes_in
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.ship import FullThrustShip, Scan
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

Defences = tuple[tuple[Defence, int], ...]
"""Each with its level."""
_Sharer = tuple[Ship, Position, Defences]
DEFENCES = tuple(each() for each in classes_in("rules.fullthrust.defences", Defence))
_TYPES = {type for defence in DEFENCES for type in defence.types}
_SHARED = {type for defence in DEFENCES for type in defence.types if defence.reach}
_FURTHEST = max(defence.reach for defence in DEFENCES)
_OF_HULLS = [each for each in DEFENCES if type(each).built_into is not Defence.built_into]


def own_defences(campaign: Campaign, ft_ship: FullThrustShip) -> Defences:
    """As far as the reader knows them."""
    fitted = _TYPES.intersection([system.type for system in ft_ship.design.systems])
    built_in = [each for each in _OF_HULLS if each.built_into(ft_ship.design)]
    if not (fitted or built_in):
        return ()
    aboard = (each for each in DEFENCES if each in built_in or fitted.intersection(each.types))
    known = (each for each in aboard if each.in_plain_sight or ft_ship.known >= Scan.SYSTEMS)
    return tuple((each, level) for each in known if (level := each.level(campaign, ft_ship)))


def _sharers(campaign: Campaign, battle: int) -> list[_Sharer]:
    """The ships on the table that have a defence up which covers friends."""
    found = []
    for ft_ship in campaign.each(FullThrustShip, campaign.get(Battle, battle).ships):
        if not _SHARED.isdisjoint([system.type for system in ft_ship.design.systems]):
            ship = campaign.get(Ship, ft_ship.id)
            shared = tuple((each, level) for each, level in own_defences(campaign, ft_ship) if each.reach)
            if shared and is_on_the_table(campaign, ship):
                found.append((ship, campaign.get(Position, ship.id), shared))
    return found


def _lent(campaign: Campaign, target: Ship, sharers: Sequence[_Sharer]) -> Iterator[tuple[Defence, int, Point]]:
    """By its friends and itself, each with its level and where it comes from."""
    here = campaign.get(Position, target.id)
    for ship, there, shared in sharers:
        if within(distance := dist(here.at, there.at), _FURTHEST):
            in_sight = ship.id == target.id or not (here.hidden_by or there.hidden_by)
            if in_sight and (ship.side == target.side or not is_enemy(campaign, target, ship.side)):
                yield from ((each, level, there.at) for each, level in shared if within(distance, each.reach))


def defences_of(campaign: Campaign, target: Ship, origin: Point | None = None) -> Defences:
    """Its own, and the best of each that friends lend it, against an attack from `origin` or else from afar.

    A cloaked ship neither lends nor borrows.
    """
    own = own_defences(campaign, campaign.get(FullThrustShip, target.id))
    if not (target.battle and (sharers := campaign.cached(_sharers, target.battle))):
        return own
    levels = {defence: level for defence, level in own if not defence.reach}
    shut = any(defence.shuts_out_bubbles for defence in levels)
    for defence, level, at in _lent(campaign, target, sharers):
        if not (defence.is_bubble and (shut or (origin and within(dist(origin, at), defence.reach)))):
            levels[defence] = max(level, levels.get(defence, 0))
    return tuple((defence, levels[defence]) for defence in DEFENCES if defence in levels)


def defended(aim: ShotConditions, weapon: Weapon, defences: Defences) -> ShotConditions:
    for defence, level in defences:
        aim = defence.against(aim, weapon, level)
    return aim
