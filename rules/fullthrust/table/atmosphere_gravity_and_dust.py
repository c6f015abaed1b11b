"""What a planet's air and pull, and dust, do to the fire that passes through them."""

from math import dist

from rules.battle.maps.map_view import Body, Point
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import arc_of, bearing
from rules.fullthrust.table.positions import Position, table_of_ship

ATMOSPHERE_SCREENS = 2
MOST_SCREENS_IN_DUST = 3
SLIGHT_GRAVITY = 1
WIDEST_WITHOUT_GRAVITY = 2
EARTH = Body(name="Earth", at=(0, 0), diameter=13, gravity=9.8)


def body_named(campaign: Campaign, ship: Ship, name: str | None) -> Body | None:
    return next((body for body in table_of_ship(campaign, ship).bodies if body.name == name), None)


def ground_of(campaign: Campaign, ship: Ship) -> Body | None:
    """The planet that a ship or base stands on."""
    surface = campaign.get(Position, ship.id).surface
    return body_named(campaign, ship, surface) if surface else None


def has_significant_gravity(body: Body | None) -> bool:
    """Whether its gravity is significant."""
    if body is None:
        return False
    return body.diameter > WIDEST_WITHOUT_GRAVITY if body.gravity is None else body.gravity > SLIGHT_GRAVITY


def gravity_of(body: Body) -> float:
    """Where none is given, a planet is taken to be as dense as the Earth."""
    return (EARTH.gravity or 0) * body.diameter / EARTH.diameter if body.gravity is None else body.gravity


def in_dust(campaign: Campaign, ship: Ship) -> bool:
    at = campaign.get(Position, ship.id).at
    return any(b.sort == "dust" and dist(at, b.at) <= b.diameter / 2 for b in table_of_ship(campaign, ship).bodies)


def through_air(campaign: Campaign, target: Ship, fired_from: Body | None) -> bool:
    return any(ground and ground.atmosphere for ground in (fired_from, ground_of(campaign, target)))


def screens_against(campaign: Campaign, target: Ship, origin: Point, fired_from: Body | None = None) -> int:
    """The screen level that an attack from this point meets. An atmosphere at either end replaces the target's own."""
    if through_air(campaign, target, fired_from):
        return ATMOSPHERE_SCREENS
    ft_ship, there = campaign.get(FullThrustShip, target.id), campaign.get(Position, target.id)
    bare = ft_ship.active("wave-gun") and arc_of(bearing(there.at, there.facing, origin), ft_ship.design.edition) == "F"
    level = 0 if bare else ft_ship.screens
    return max(level, min(MOST_SCREENS_IN_DUST, level + 1)) if in_dust(campaign, target) else level
