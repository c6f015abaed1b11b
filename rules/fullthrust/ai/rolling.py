"""When the computer rolls a ship, to bring the guns of its other side to bear."""

from collections.abc import Sequence
from math import dist

from rules.core.ships import Ship
from rules.fullthrust.ai.guns import Guns
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.movement import Move
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import move_limits

WORTH_A_ROLL = 0.5
"""In boxes of damage next turn."""


def with_any_roll(solver: FireSolver, move: Move, enemies: Sequence[Ship], moved: bool) -> Move:
    """Only with thrust that the move has left, since a slower move might not be a safe one."""
    view, here, rolling = solver.campaign, solver.position, move.replace(roll=True)
    if not _is_lopsided(solver) or move_limits(view, solver.ship).why_not(rolling):
        return move
    end, best = here.fly(move).end, dict.fromkeys((False, True), 0.0)
    for enemy in enemies:
        there = view.get(Position, enemy.id)
        at = there.at if moved else holding_on(view, there)
        for rolls in best:
            guns = Guns(solver, view.get(FullThrustShip, enemy.id), rolls)
            best[rolls] = max(best[rolls], guns(end.at, end.facing, at, dist(end.at, at)))
    return rolling if best[True] >= best[False] + WORTH_A_ROLL else move


def _is_lopsided(solver: FireSolver) -> bool:
    def firing_to(side: str) -> list[tuple[str, int]]:
        guns = ((gun, arc) for gun in solver.batteries for arc in gun.arcs if side in arc)
        return sorted((type(gun.weapon).__name__ + arc.replace(side, ""), gun.grade) for gun, arc in guns)

    return firing_to("P") != firing_to("S")
