"""Entering orbit, taking off, and coming into a battle by FTL."""

import re
from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.battle import battle_of
from rules.battle.maps.map_view import Body, Point
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.setup import FASTEST
from rules.core.names import find, fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.devices.landing_advice import is_transport
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.movement.events import FtlDriveUsed
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of
from rules.fullthrust.table.events import OrbitChanged
from rules.fullthrust.table.geometry import ahead, course_to, shown
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import (
    in_orbit,
    join_orbit,
    meets_orbit,
    on_ring,
    orbital_velocity,
    why_no_landing,
)
from rules.fullthrust.table.positions import Position, on_the_table, table_of_ship
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.towing import towed_by

_NUMBER = r"(-?[0-9]{1,4}(?:\.[0-9]{1,3})?)"
STRAGGLING, ENGAGED = 72, 48
"""Distances from the enemy."""
CLEAR_OF_FRIENDS = 15
"""Beyond the scatter and the safe distance together."""
ARRIVING_AT = 8
_ENTRY = (
    rf"(?:on |in )?turn ([0-9]{{1,3}}),? at {_NUMBER}[, ]+{_NUMBER},? course ([0-9]{{1,2}}),? velocity ([0-9]{{1,3}})"
)


class Orbit(Device):
    words = ("orbit",)
    label = "Enter orbit"
    effect = "at the end of the move"
    helm = True
    takes_text = True
    moments = ("after-move",)

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return next((body.name for body in table_of_ship(view, ship).bodies if fold(body.name) == text), text)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        """Each orbit that a move reaches, by the move that comes nearest to its velocity."""
        position, helm = view.get(Position, ship.id), move_limits(view, ship)
        for planet in () if position.orbit or position.surface else table_of_ship(view, ship).bodies:
            if not planet.orbit or abs(dist(position.at, planet.at) - planet.orbit) > helm.velocity + helm.thrust + 1:
                continue
            excess = {move: position.fly(move).end.velocity - orbital_velocity(planet) for move in helm.moves()}
            moves = sorted(excess, key=lambda move: (abs(excess[move]), move.effort if move.steps else abs(move.turn)))
            if move := next((move for move in moves if meets_orbit(planet, position.fly(move).path)), None):
                danger = "too fast: it may crash" if excess[move] > 0 else "too slow: it will come down"
                yield Setting(planet.name, f"Orbit {planet.name}", danger * bool(excess[move]), move=move)

    def _reached(self, context: DeviceContext, path: tuple[Point, ...]) -> tuple[Body, Point]:
        planets = [body for body in table_of_ship(context.draft, context.ship).bodies if body.orbit]
        for planet in [find(context.use.text, planets, "planet")] if context.use.text else planets:
            if at := meets_orbit(planet, path):
                return planet, at
        rings = "; ".join(f"{planet.name}'s is {planet.orbit:g} MU from {shown(planet.at)}" for planet in planets)
        raise Refusal(f"That move reaches no orbit: {rings or 'there is no planet here'}.")

    def _path(self, context: DeviceContext) -> tuple[Point, ...]:
        position, move = context.position, context.order.move or HOLD
        if context.moved:
            return position.path
        return position.fly(move).path

    def check(self, context: DeviceContext) -> None:
        if (
            context.position.orbit
            or context.position.surface
            or context.position.towed_by
            or towed_by(context.draft, context.ship)
        ):
            raise Refusal(f"{context.ship.name} cannot enter orbit: it is in one, on the ground, or in a tow.")
        self._reached(context, self._path(context))

    def work(self, context: DeviceContext, moment: Moment) -> None:
        expose(context.draft, context.ship, "uncloaks")
        join_orbit(context.draft, context.ship, *self._reached(context, self._path(context)))


class TakeOff(Device):
    """It takes as much thrust as landing does, and ends in orbit."""

    words = ("take off", "takeoff", "lift off")
    effect = "ends in orbit"
    helm = True
    moments = ("after-move",)

    def is_aboard(self, view: View, ship: Ship) -> bool:
        return view.get(Position, ship.id).surface is not None

    def check(self, context: DeviceContext) -> None:
        ground = ground_of(context.draft, context.ship)
        if ground is None or context.ft_ship.design.base:
            raise Refusal(f"{context.ship.name} is not a ship on the ground.")
        if cause := why_no_landing(context.ft_ship, ground) or (not context.ft_ship.thrust and "it has no thrust"):
            raise Refusal(f"{context.ship.name} cannot take off: {cause}.")

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        idle = solver.position.surface and not order.volleys
        return [self.use()] if idle and not is_transport(solver.ft_ship) else []

    def work(self, context: DeviceContext, moment: Moment) -> None:
        ground, position = ground_of(context.draft, context.ship), context.position
        assert ground
        risen = in_orbit(position, ground, on_ring(ground, position.at, ground.diameter), clockwise=True)
        context.draft.put(risen.replace(trail=(position.at,)))
        context.draft.emit(OrbitChanged(ship=context.ship.ref, planet=ground.name, what="takes-off"))


class Arrival(Device):
    """On the first turn's sheet, in place of starting on the table."""

    words = ("arrive", "enter")
    label = "Arrive by FTL"
    effect = "start off the table, and jump in later"
    helm = alone = True
    types = ("ftl",)
    takes_text = True
    moments = ("prepare",)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        """Astern of where each ship in sight will be by then if it holds on, and heading its way."""
        battle = battle_of(view, ship)
        others = [] if battle.joined else [other for other in on_the_table(view, battle) if other.id != ship.id]
        for turn in range(1, last_turn(view, battle) if others else 0):
            for other in others:
                there = view.get(Position, other.id)
                x, y = (round(part) for part in ahead(there.motion.holding_on(turn), there.facing, -CLEAR_OF_FRIENDS))
                text = f"turn {turn} at {x}, {y} course {there.facing} velocity {ARRIVING_AT}"
                detail = f"{CLEAR_OF_FRIENDS} MU behind, if it holds its course"
                yield Setting(text, f"Astern of {other.name}", detail, heading=f"On turn {turn}")

    def _plan(self, context: DeviceContext) -> tuple[int, Point, int, int]:
        match = re.fullmatch(_ENTRY, context.use.text)
        if not match:
            raise Refusal("An FTL entry is written `arrive turn 3 at 10, -5 course 9 velocity 8`.")
        turn, at, course, velocity = int(match[1]), (float(match[2]), float(match[3])), int(match[4]), int(match[5])
        last = last_turn(context.draft, battle_of(context.draft, context.ship))
        if not (1 <= turn < last and 1 <= course <= 12 and velocity <= FASTEST):
            raise Refusal(
                f"An entry is on turn 1 to {last - 1}, on a course of 1 to 12, at velocity {FASTEST} at most."
            )
        if not table_of_ship(context.draft, context.ship).edges.hold(at):
            raise Refusal(f"{shown(at)} is off the table.")
        return turn, at, course, velocity

    def check(self, context: DeviceContext) -> None:
        context.systems()
        if battle_of(context.draft, context.ship).joined:
            raise Refusal("An FTL entry is written on the first turn's sheet, before the battle begins.")
        if context.order.replace(move=None, rest=None) != FullThrustOrder(uses=(context.use,)):
            raise Refusal("A ship that is to arrive later takes no other order now.")
        if context.position.towed_by or towed_by(context.draft, context.ship):
            raise Refusal("A ship in a tow cannot arrive by itself.")
        self._plan(context)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        turn, at, course, velocity = self._plan(context)
        context.draft.update(
            context.position,
            at=at,
            facing=course,
            course=course,
            velocity=velocity,
            returns_on=turn,
            arriving=True,
            hidden_by=context.ship.side,
        )
        context.draft.emit(FtlDriveUsed(ship=context.ship.ref, what="will-arrive"))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """A warship that starts far from a fight jumps in behind the friend that is nearest to it."""
        view, here = solver.campaign, solver.position
        battle = battle_of(view, solver.ship)
        if battle.joined or not enemies or not solver.ft_ship.armed or min(map(solver.distance, enemies)) < STRAGGLING:
            return []
        places = [view.get(Position, enemy.id).at for enemy in enemies]
        friends = (
            view.get(Position, ship.id).at for ship in on_the_table(view, battle) if ship.side == solver.ship.side
        )
        gap, van = min((dist(friend, place), friend) for friend in friends for place in places)
        if gap >= ENGAGED:
            return []
        x, y = (round(part) for part in ahead(van, course_to(van, here.at), CLEAR_OF_FRIENDS))
        course = course_to((x, y), min(places, key=lambda place: dist(place, van)))
        return [self.use(text=f"turn 1 at {x}, {y} course {course} velocity {ARRIVING_AT}")]
