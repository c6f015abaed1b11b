"""How the computer takes a transport down to a planet, and ortillery over a base."""

from collections.abc import Sequence
from math import dist

from rules.battle.maps.map_view import Body, Point
from rules.core.ships import Ship
from rules.fullthrust.fire.fire_arcs import AFT
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.movement.collisions import warning_for
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of
from rules.fullthrust.table.geometry import arc_of, bearing, in_the_way, within
from rules.fullthrust.table.movement import HOLD, Motion, Move, Movement
from rules.fullthrust.table.orbit_and_landing import (
    in_orbit,
    meets_orbit,
    on_ring,
    orbital_velocity,
    round_the_orbit,
    why_no_landing,
)
from rules.fullthrust.table.positions import Position, table_of_ship
from rules.fullthrust.table.towing import towed_by
from rules.fullthrust.weapons.stats import weapon_stats

TOKEN_GUNS = 2
"""As many class 1 beams as a ship may carry, and still be no warship."""
_DEFENCES = ("pdaf", "adaf", "pds")
CLOSING = 60
"""Degrees off the bow, within which a ship counts as making for a place."""
TURNS_TO_PULL_OUT = 2
_ORBIT = DeviceOrder(word="orbit", with_the_move=True)


def is_transport(ft_ship: FullThrustShip) -> bool:
    """It was built with a hold and next to no guns."""
    systems = ft_ship.design.systems
    guns = [system for system in systems if system.spec.role == "weapon" and system.type not in _DEFENCES]
    token = len(guns) <= TOKEN_GUNS and all(ft_ship.beam_class(gun) == 1 for gun in guns)
    return token and any(system.type == "hold" for system in systems)


def planetary_order(solver: FireSolver, enemies: Sequence[Ship], helm: Movement) -> FullThrustOrder | None:
    """None for a ship that has no business with a planet, and is steered as usual."""
    if solver.position.surface or solver.position.towed_by or towed_by(solver.campaign, solver.ship):
        return None
    if is_transport(solver.ft_ship):
        return _to_land(solver, helm)
    return _to_bombard(solver, enemies, helm) if solver.ft_ship.working("ortillery") else None


def _to_land(solver: FireSolver, helm: Movement) -> FullThrustOrder | None:
    here, bodies = solver.position, table_of_ship(solver.campaign, solver.ship).bodies
    safe = [body for body in bodies if body.orbit and not why_no_landing(solver.ft_ship, body)]
    if here.orbit:
        return FullThrustOrder(move=Move(change=-1)) if any(body.name == here.orbit for body in safe) else None
    planet = min(safe, key=lambda body: dist(body.at, here.at), default=None)
    if planet is None:
        return None
    if entries := _entries(solver, helm, planet):
        return FullThrustOrder(move=entries[0][0], uses=(_ORBIT,))
    radius, velocity = planet.orbit or 0, orbital_velocity(planet)
    # A ship that is near the orbit but at the wrong speed needs room to change it, so makes for a point further round.
    near = dist(here.at, planet.at) < radius + velocity and here.velocity != velocity
    way = 1 if bearing(here.at, here.course, planet.at) >= 0 else -1
    goals = [on_ring(planet, here.at, radius, along * velocity) for along in (2 * way * near, 0, -2 * way)]
    return _make_for(solver, helm, planet, max(goals, key=table_of_ship(solver.campaign, solver.ship).edges.hold))


def _to_bombard(solver: FireSolver, enemies: Sequence[Ship], helm: Movement) -> FullThrustOrder | None:
    """An orbit is kept only while it carries the ship over the base."""
    view, here = solver.campaign, solver.position
    for base in sorted((e for e in enemies if view.get(FullThrustShip, e.id).design.base), key=solver.distance):
        planet, target = ground_of(view, base), view.get(Position, base.id).at
        if not planet or not planet.orbit or not within(planet.orbit - planet.diameter / 2, _reach()):
            continue
        if here.orbit:
            if here.orbit == planet.name and _turns_over(solver, round_the_orbit(here, planet), planet, target):
                return FullThrustOrder(move=HOLD)
            continue
        passes = {move: _turns_over(solver, there, planet, target) for move, there in _entries(solver, helm, planet)}
        if any(turns > 1 for turns in passes.values()):
            return FullThrustOrder(move=max(passes, key=passes.__getitem__), uses=(_ORBIT,))
        overhead = on_ring(planet, target, planet.orbit)
        in_view = not in_the_way([planet], (here.at, target))
        if in_view and dist(here.at, planet.at) > planet.orbit and abs(bearing(here.at, here.facing, target)) < CLOSING:
            return _make_for(solver, helm, planet, overhead)
    return None


def _reach() -> float:
    return float(weapon_stats("ortillery")["reach"])


def _turns_over(solver: FireSolver, there: Position, planet: Body, target: Point) -> int:
    """For how many turns running a ship could bombard, from this place in an orbit onwards."""
    turns = 0
    while (
        within(dist(there.at, target), _reach())
        and not in_the_way([planet], (there.at, target))
        and arc_of(bearing(there.at, there.facing, target), solver.ft_ship.design.edition) != AFT
    ):
        turns, there = turns + 1, round_the_orbit(there, planet)
    return turns


def _entries(solver: FireSolver, helm: Movement, planet: Body) -> list[tuple[Move, Position]]:
    """The moves that join the orbit, the gentlest first, and where each would leave the ship.

    None changes speed: a drive that was hit before the move would leave the ship at the wrong one, and it would fall.
    """
    here, entries = solver.position, []
    steady = (
        move for move in helm.moves() if not (move.change or move.steps) and here.velocity == orbital_velocity(planet)
    )
    for move in sorted(steady, key=lambda move: abs(move.turn)):
        path, end = here.fly(move)
        if at := meets_orbit(planet, path):
            clockwise = bearing(at, end.course, planet.at) >= 0
            entries.append((move, in_orbit(here, planet, at, clockwise)))
    return entries


def _make_for(solver: FireSolver, helm: Movement, planet: Body, goal: Point) -> FullThrustOrder:
    """Towards a point of the orbit, faster while there is room to slow to the orbit's velocity."""
    here = solver.position

    def cost(move: Move) -> tuple[bool, bool, float]:
        path, end = here.fly(move)
        velocity, left = end.velocity, dist(end.at, goal)
        wanted = orbital_velocity(planet) + (helm.thrust // 2 if left > 2 * velocity else 0)
        joins = velocity == orbital_velocity(planet) and meets_orbit(planet, helm.fly(end, HOLD).path)
        return (
            bool(warning_for(solver.campaign, solver.ship, path, velocity)),
            not (joins or _can_pull_out(solver, helm, end, TURNS_TO_PULL_OUT)),
            left + abs(bearing(end.at, end.course, goal)) / 15 + 3 * abs(velocity - wanted),
        )

    return FullThrustOrder(move=min(helm.moves(), key=cost))


def _can_pull_out(solver: FireSolver, helm: Movement, start: Motion, turns: int) -> bool:
    """Whether braking, or turning hard, would keep it out of trouble for so many turns more."""
    if not turns:
        return True
    for turn in dict.fromkeys((0, -helm.hard_over, helm.hard_over)):
        path, end = helm.fly(start, helm.steer(start, turn, abs(turn) - helm.thrust))
        clear = not warning_for(solver.campaign, solver.ship, path, end.velocity)
        if clear and _can_pull_out(solver, helm, end, turns - 1):
            return True
    return False
