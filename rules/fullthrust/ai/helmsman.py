"""A plain helmsman: the legal move that best carries out a standing intent, clear of bodies and the table's edge.

It knows only what its side can see, supposes that every other ship holds on, and takes no account of weapons.
"""

from collections.abc import Callable, Sequence
from math import asin, degrees, dist, hypot, sqrt

from rules.battle.battle import battle_of
from rules.battle.maps.map_view import Body, Edge, Point
from rules.battle.objectives.objective import OUTWARD
from rules.battle.teams import team_of
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.movement.collisions import drifted, struck
from rules.fullthrust.movement.ftl_exit import SAFE_DISTANCE
from rules.fullthrust.movement.meteors_and_dust import dice_against
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import ahead, bearing, in_the_way
from rules.fullthrust.table.movement import HOLD, FlownMove, Motion, Move
from rules.fullthrust.table.orbit_and_landing import flown, holding_on
from rules.fullthrust.table.positions import Position, is_adrift, is_on_the_table, on_the_table, table_of_ship
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.vector_movement import VectorMovement

CLOSE = 3
"""MU from a ship that it closes on or follows."""
CLEARANCE = 2
"""MU by which it tries to pass a body."""
TURNS_TO_PULL_OUT = 6
"""How far ahead a move must leave a way to stay out of trouble."""
_DEGREES_TO_AN_MU = 45
"""Pointing so far off is as bad as ending 1 MU off."""
_VECTOR_DEGREES = 15
"""Likewise under vector movement, where a ship would otherwise keep turning its stern to the enemy to brake."""
_STILL = (0.0, 0.0)


class Helmsman:
    """Each intent gives a legal move, or None if what it depends on is not in sight."""

    def __init__(self, view: View, ship: Ship, others_have_moved: bool = False) -> None:
        self._view, self._ship, self._others_have_moved = view, ship, others_have_moved
        self._position, self._movement = view.get(Position, ship.id), move_limits(view, ship)
        table = table_of_ship(view, ship)
        self._edges = table.edges
        self._leaving: Edge | None = None
        self._bodies_by_turn: list[Sequence[Body]] = [table.bodies]

    def close_on(self, target: Ship) -> Move | None:
        """Bow on, to point-blank range."""
        if (there := self._after_its_move(target)) is None:
            return None
        return self._approach(there.at, CLOSE, _velocity(there), gives_way=False)

    def keep_off(self, target: Ship, distance: float) -> Move | None:
        """Closing or opening the range, as needed."""
        if (there := self._after_its_move(target)) is None:
            return None
        return self._approach(there.at, distance, _velocity(there))

    def follow(self, target: Ship) -> Move | None:
        """Astern of it, on its course and at its velocity."""
        if (there := self._after_its_move(target)) is None:
            return None
        return self._approach(ahead(there.at, there.course, -CLOSE), 0, _velocity(there), in_company=True)

    def go_to(self, point: Point) -> Move:
        """And stop there."""
        return self._approach(point, 0, _STILL)

    def go_near(self, point: Point, distance: float) -> Move:
        """And stop so far from it."""
        return self._approach(point, distance, _STILL)

    def go_to_body(self, body: Body) -> Move:
        """To a planet's orbit, alongside any other solid body, or into a cloud."""
        distance = body.orbit or (body.diameter / 2 + CLEARANCE if body.solid else 0)
        return self._approach(drifted(body).at, distance, ahead(_STILL, body.course, body.velocity))

    def break_off(self) -> Move:
        """Over the edge that is nearest, unless the nearest enemy lies that way."""
        ships = on_the_table(self._view, battle_of(self._view, self._ship))
        team = team_of(self._view, self._ship.battle or 0, self._ship.side)
        enemies = [self._after_its_move(other) for other in ships if other.side not in team]
        here, gap = self._position.at, self._gap
        enemy = min((there.at for there in enemies if there), key=lambda at: dist(at, here), default=here)

        def trouble(way: Edge) -> float:
            towards_enemy = (gap(way, here) - gap(way, enemy)) / max(1, dist(here, enemy))
            return max(0, gap(way, self._position.motion.holding_on())) * (1.5 + towards_enemy)

        return self.leave_by(min(OUTWARD, key=trouble))

    def leave_by(self, edge: Edge) -> Move:
        """As fast as it can."""
        self._leaving = edge
        move = self._best(
            lambda end: self._gap(edge, ahead(end.at, end.course, max(end.velocity, 2) * TURNS_TO_PULL_OUT))
        )
        self._leaving = None
        return move

    def _gap(self, edge: Edge, at: Point) -> float:
        x, y = OUTWARD[edge]
        return float(getattr(self._edges, edge)) * (x + y) - x * at[0] - y * at[1]

    def can_jump_safely(self) -> bool:
        """Whether it can drift for a turn and a half, to where no ship in sight could come close enough to matter."""
        drift = self._position.fly()
        at = ahead(drift.end.at, drift.end.course, drift.end.velocity // 2)
        if not self._is_clear(drift, 0) or not self._is_clear(self._movement.fly(drift.end, HOLD), 1):
            return False
        if any(body.solid and dist(at, body.at) - body.diameter / 2 <= SAFE_DISTANCE + 1 for body in self._bodies(2)):
            return False
        for there in self._view.each(Position, battle_of(self._view, self._ship).ships):
            other = self._view.get(Ship, there.id)
            if other.id != self._ship.id and there.returns_on is None and (other.active or is_adrift(other)):
                # Thrust now counts in both of its moves, and thrust next turn in one.
                stray = 3 * self._view.get(FullThrustShip, other.id).thrust + there.velocity * other.active
                if dist(at, there.motion.holding_on(2)) <= SAFE_DISTANCE + stray:
                    return False
        return True

    def _after_its_move(self, other: Ship) -> Motion | None:
        if not is_on_the_table(self._view, other):
            return None
        there = self._view.get(Position, other.id)
        return there.motion if self._others_have_moved else there.motion._replace(at=holding_on(self._view, there))

    def _approach(
        self, goal: Point, distance: float, drift: Point, gives_way: bool = True, in_company: bool = False
    ) -> Move:
        """To end `distance` from a goal that moves by `drift` a turn, no faster than it can then slow down."""
        braking = max(1, self._movement.thrust - self._movement.hard_over)
        points_freely = isinstance(self._movement, VectorMovement) and not in_company
        degrees_to_an_mu = _VECTOR_DEGREES if points_freely else _DEGREES_TO_AN_MU
        if (detour := self._detour(goal, distance)) is not None:
            goal, drift = detour, _STILL

        def cost(end: Motion) -> float:
            x, y = goal[0] - end.at[0], goal[1] - end.at[1]
            away = hypot(x, y)
            x, y = (x / away, y / away) if away else _STILL
            gap = away - distance
            closing = min(abs(gap), sqrt(2 * braking * abs(gap))) * (1 if gap > 0 else -1)
            if in_company:
                wanted = drift[0] + x * closing, drift[1] + y * closing
            else:
                speed = closing + drift[0] * x + drift[1] * y
                speed = speed if gives_way else max(0, speed)
                wanted = x * speed, y * speed
            way = wanted if hypot(*wanted) > 1 and not points_freely else (x, y)
            off = abs(bearing(_STILL, end.facing, way))
            return abs(gap) + dist(_velocity(end), wanted) + off / degrees_to_an_mu

        return self._best(cost)

    def _detour(self, goal: Point, distance: float) -> Point | None:
        """A point as far off as the goal, on the line that just clears the nearest body in the way."""
        here = self._position.at
        if (far := dist(here, goal)) <= distance:
            return None
        way = bearing(here, 12, goal) / 30
        blocking = in_the_way(self._bodies(0), (here, ahead(here, way, far - distance)))
        bodies = [body for body in blocking if dist(body.at, goal) > body.diameter / 2]
        if not bodies:
            return None
        body = min(bodies, key=lambda body: dist(here, body.at))
        radius = body.diameter / 2 + CLEARANCE
        wide = degrees(asin(radius / max(radius, dist(here, body.at)))) / 30
        centre = bearing(here, 12, body.at) / 30
        return ahead(here, centre + (wide if bearing(here, centre, goal) >= 0 else -wide), far)

    def _best(self, cost: Callable[[Motion], float]) -> Move:
        """The cheapest move that is safe, or else the one that puts trouble off the longest. None lands the ship."""
        position = self._position
        moves = [move for move in self._movement.moves() if not (position.orbit and move.change < 0)]
        options = [(move, flown(self._view, position, move)) for move in moves]
        options.sort(key=lambda each: (cost(each[1].end), each[0].effort))
        best, longest = HOLD, -1
        for move, first in options:
            turns = TURNS_TO_PULL_OUT if position.orbit and not move.change else self._safe_turns(first)
            if turns == TURNS_TO_PULL_OUT:
                return move
            if turns > longest:
                best, longest = move, turns
        return best

    def _safe_turns(self, first: FlownMove) -> int:
        """For how long this move, and then braking or turning hard, keeps it out of trouble."""
        if not self._is_clear(first, 0):
            return 0
        movement, longest = self._movement, 1
        for turn in dict.fromkeys((0, -movement.hard_over, movement.hard_over)):
            last = first
            for n in range(1, TURNS_TO_PULL_OUT):
                if not last.end.velocity or not self._edges.hold(last.end.at):
                    return TURNS_TO_PULL_OUT
                then = movement.steer(last.end, turn, abs(turn) - movement.thrust)
                if not self._is_clear(last := movement.fly(last.end, then), n):
                    longest = max(longest, n)
                    break
            else:
                return TURNS_TO_PULL_OUT
        return longest

    def _is_clear(self, move: FlownMove, turn: int) -> bool:
        bodies = self._bodies(turn)
        return (
            (self._edges.hold(move.end.at) or (self._leaving is not None and self._gap(self._leaving, move.end.at) < 0))
            and not (bodies and struck(bodies, move.path))
            and not any(dice_against(body, move.path, move.end.velocity) for body in bodies)
        )

    def _bodies(self, turn: int) -> Sequence[Body]:
        """As they will stand so many turns from now."""
        while len(self._bodies_by_turn) <= turn:
            self._bodies_by_turn.append([drifted(body) for body in self._bodies_by_turn[-1]])
        return self._bodies_by_turn[turn]


def _velocity(motion: Motion) -> Point:
    return ahead(_STILL, motion.course, motion.velocity)
