"""Orbit, landing, and the ways of coming down badly."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, dist, floor, sin

from rules.battle.awards import take_out_of_fight, wreck
from rules.battle.maps.map_view import Body, Point
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.core.state import Campaign
from rules.fullthrust.design.systems import DRIVE
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named, gravity_of
from rules.fullthrust.table.events import CrashLanded, EntryResult, OrbitChanged, UncontrolledEntryRolled
from rules.fullthrust.table.geometry import bearing, course_to, turned
from rules.fullthrust.table.movement import HOLD, FlownMove, Move
from rules.fullthrust.table.positions import Position
from rules.officers import deeds
from rules.officers.casualties import kill
from rules.officers.officer import aboard

NEAR_ENOUGH = 0.5
"""How close to the orbit circle counts as on it, since no phone can plot to the hair."""
CRASH_LANDS_UP_TO = 2
BURNS_UP_UP_TO = 5
_SHAPE = {"none": 4, "partial": 0, "full": -2}


def orbital_velocity(planet: Body) -> int:
    """At least 1, since a ship must be able to slow down in order to land."""
    return max(1, floor(planet.diameter / 2))


def landing_thrust(gravity: float, atmosphere: bool, streamlining: str) -> int | None:
    """What a safe landing takes; None if the hull cannot pass through the air at all."""
    if atmosphere and streamlining == "none":
        return None
    return floor(gravity / 2) if atmosphere and streamlining == "full" else floor(2 * gravity / 3)


def why_no_landing(ft_ship: FullThrustShip, planet: Body) -> str | None:
    need = landing_thrust(gravity_of(planet), planet.atmosphere, ft_ship.design.streamlining)
    if need is None:
        return f"it is not streamlined for the air of {planet.name}"
    return f"{planet.name} needs thrust {need}, and it has {ft_ship.thrust}" if ft_ship.thrust < need else None


def on_ring(planet: Body, towards: Point, radius: float, along: float = 0) -> Point:
    """The point at this radius that lies towards another, moved `along` MU clockwise."""
    angle = atan2(towards[0] - planet.at[0], towards[1] - planet.at[1]) + along / radius
    return planet.at[0] + radius * sin(angle), planet.at[1] + radius * cos(angle)


def meets_orbit(planet: Body, path: Sequence[Point]) -> Point | None:
    """Where a path first comes to the planet's orbit circle."""
    radius = planet.orbit or 0
    for start, end in pairwise([*path, path[-1]]):
        steps = int(dist(start, end) / NEAR_ENOUGH) + 1
        for n in range(steps + 1):
            at = start[0] + (end[0] - start[0]) * n / steps, start[1] + (end[1] - start[1]) * n / steps
            if abs(dist(at, planet.at) - radius) <= NEAR_ENOUGH:
                return on_ring(planet, at, radius)
    return None


def in_orbit(position: Position, planet: Body, at: Point, clockwise: bool) -> Position:
    course = turned(course_to(planet.at, at), 3 if clockwise else -3)
    velocity = orbital_velocity(planet)
    return position.replace(
        at=at, facing=course, course=course, velocity=velocity, orbit=planet.name, clockwise=clockwise, surface=None
    )


def on_surface(position: Position, planet: Body) -> Position:
    """At the point beneath it, facing the sky."""
    at = on_ring(planet, position.at, planet.diameter / 2)
    return position.heading(course_to(planet.at, at)).replace(at=at, velocity=0, orbit=None, surface=planet.name)


def round_the_orbit(position: Position, planet: Body) -> Position:
    way, radius = 1 if position.clockwise else -1, planet.orbit or 0
    half, whole = (on_ring(planet, position.at, radius, way * position.velocity * part) for part in (0.5, 1))
    return in_orbit(position, planet, whole, position.clockwise).replace(trail=(position.at, half))


def flown(campaign: Campaign, position: Position, move: Move = HOLD) -> FlownMove:
    """Where a move would take a ship. One in orbit keeps to it unless it speeds up."""
    if planet := _orbit_kept(campaign, position, move):
        after = round_the_orbit(position, planet)
        return FlownMove(after.path, after.motion)
    return position.fly(move)


def holding_on(campaign: Campaign, position: Position) -> Point:
    """Where a ship will be if it holds on, which is all that its enemy can know of its move."""
    planet = _orbit_kept(campaign, position, HOLD)
    return round_the_orbit(position, planet).at if planet else position.motion.holding_on()


def _orbit_kept(campaign: Campaign, position: Position, move: Move) -> Body | None:
    kept = position.orbit and move.change <= 0
    return body_named(campaign, campaign.get(Ship, position.id), position.orbit) if kept else None


def join_orbit(draft: Draft, ship: Ship, planet: Body, at: Point) -> None:
    """Too slow, and the orbit decays into a descent. Too fast, and the ship comes down out of control."""
    position = draft.get(Position, ship.id)
    clockwise = bearing(at, position.course, planet.at) >= 0
    excess = position.velocity - orbital_velocity(planet)
    draft.put(in_orbit(position, planet, at, clockwise).replace(trail=position.trail[:1]))
    if excess > 0:
        _uncontrolled_entry(draft, ship, planet, excess)
    elif excess < 0:
        draft.emit(OrbitChanged(ship=ship.ref, planet=planet.name, what="too-slow"))
        descend(draft, ship, planet)
    else:
        draft.emit(OrbitChanged(ship=ship.ref, planet=planet.name, what="enters"))


def descend(draft: Draft, ship: Ship, planet: Body) -> None:
    ft_ship, position = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id)
    need = landing_thrust(gravity_of(planet), planet.atmosphere, ft_ship.design.streamlining)
    if need is None:
        _uncontrolled_entry(draft, ship, planet, 0)
        return
    draft.put(on_surface(position, planet).replace(trail=(position.at,)))
    if ft_ship.thrust < need:
        draft.emit(CrashLanded(ship=ship.ref, planet=planet.name, need=need, thrust=ft_ship.thrust))
        take_out_of_fight(draft, ship, State.HULK)
    else:
        draft.emit(OrbitChanged(ship=ship.ref, planet=planet.name, what="lands"))


def _uncontrolled_entry(draft: Draft, ship: Ship, planet: Body, excess: int) -> None:
    ft_ship = draft.get(FullThrustShip, ship.id)
    drive = 3 if not ft_ship.drive_thrust else int(DRIVE in ft_ship.lost)
    die = draft.dice.die(f"uncontrolled entry: {ship.name}")
    total = die + _SHAPE[ft_ship.design.streamlining] + excess + drive
    result: EntryResult = (
        "crash-lands" if total <= CRASH_LANDS_UP_TO else "burns-up" if total <= BURNS_UP_UP_TO else "lost-with-all"
    )
    draft.emit(UncontrolledEntryRolled(ship=ship.ref, planet=planet.name, die=die, total=total, result=result))
    draft.put(on_surface(draft.get(Position, ship.id), planet))
    if total <= CRASH_LANDS_UP_TO:
        take_out_of_fight(draft, ship, State.HULK)
        return
    for officer in aboard(draft, ship.id) if total > BURNS_UP_UP_TO else ():
        kill(draft, officer, deeds.Killed(cause="crash", ship=ship.ref, name=planet.name))
    wreck(draft, ship, exploded=False, by=None)
