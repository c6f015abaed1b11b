"""What the enemy may do in the next two moves: a few plans, each as likely as their last move makes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist, sqrt
from typing import NamedTuple

from rules.battle.maps.map_view import Point
from rules.fullthrust.ai.vector import making_for
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.geometry import ahead, bearing
from rules.fullthrust.table.movement import HOLD, Motion, Move, Movement, move_of
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.vector_movement import VectorMovement

LEAST_CHANCE = 0.12
_Plan = Callable[[Movement, Motion, Point], Move]
"""A ship's move, given where it expects us."""


class Forecast(NamedTuple):
    chance: float
    blur: int
    """The MU by which the first move may be out, even if the plan is the right one."""
    motions: Sequence[Sequence[Motion]]
    """After each of the two moves, for each enemy."""


def _hold(helm: Movement, motion: Motion, us: Point) -> Move:
    return HOLD


def _towards(motion: Motion, us: Point) -> int:
    return round(bearing(motion.at, motion.facing, us) / 30)


def _park(helm: Movement, motion: Motion, us: Point) -> Move:
    if isinstance(helm, VectorMovement):
        return making_for(helm, motion, us, 0)
    if motion.velocity:
        return helm.nearest(move_of(0, -motion.velocity))
    return helm.nearest(move_of(_towards(motion, us), 0))


def _keeping(distance: float) -> _Plan:
    def plan(helm: Movement, motion: Motion, us: Point) -> Move:
        gap, turn = dist(motion.at, us) - distance, _towards(motion, us)
        wanted = min(gap, sqrt(max(0, helm.thrust * gap)) + 2)
        if isinstance(helm, VectorMovement):
            return making_for(helm, motion, us, max(0, wanted))
        wanted = wanted if abs(turn) < 4 else 0
        return helm.nearest(move_of(turn, max(0, round(wanted)) - motion.velocity))

    return plan


def forecasts(enemies: Sequence[FireSolver], ours: Sequence[FireSolver], moved: bool) -> list[Forecast]:
    """`moved` says that the enemy has already made this turn's move."""
    places, number = [enemy.position for enemy in enemies], max(1, len(enemies))
    still = sum(not there.velocity for there in places) / number
    steady = sum(there.steady and there.velocity > 0 for there in places) / number
    plans: list[tuple[float, int, _Plan]] = [
        (0.1 + 3 * steady**3, 0, _hold),
        (0.2 + 4 * still**2, 0, _park),
        (0.45, 2, _keeping(3)),
        (0.25, 2, _keeping(20)),
    ]
    least = LEAST_CHANCE * sum(weight for weight, _, _ in plans)
    plans = [plan for plan in plans if plan[0] >= least]
    total = sum(weight for weight, _, _ in plans)
    us = [
        _centre([ahead(own.position.at, own.position.course, own.position.velocity * n) for own in ours])
        for n in (1, 1.5)
    ]
    helms = [move_limits(enemy.campaign, enemy.ship) for enemy in enemies]
    found = []
    for weight, blur, plan in plans:
        flights = [_flown(enemy, helm, plan, us, moved) for enemy, helm in zip(enemies, helms, strict=True)]
        found.append(Forecast(weight / total, 0 if moved else blur, [[each[n] for each in flights] for n in (0, 1)]))
    return found


def _centre(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _flown(enemy: FireSolver, helm: Movement, plan: _Plan, us: Sequence[Point], moved: bool) -> tuple[Motion, Motion]:
    now = enemy.position.motion
    if enemy.position.orbit or enemy.position.surface:
        first = now if moved else now._replace(at=holding_on(enemy.campaign, enemy.position))
        return first, first
    first = now if moved else helm.fly(now, plan(helm, now, us[0])).end
    return first, helm.fly(first, plan(replace(helm, velocity=first.velocity), first, us[1])).end
