"""How a captain steers: it flies each legal move and a few ways of going on, and takes the best prospect."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist

from rules.battle.maps.map_view import Point
from rules.core.ships import Ship
from rules.fullthrust.ai.guns import Guns
from rules.fullthrust.ai.hazards import Hazards
from rules.fullthrust.ai.situation import Situation
from rules.fullthrust.ai.vector import making_for, stopping_point, worth_weighing
from rules.fullthrust.craft.nova_and_wave_blasts import dice_on
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.geometry import in_the_way
from rules.fullthrust.table.movement import Motion, Move, Movement, move_of
from rules.fullthrust.table.vector_movement import STILL, VectorMovement

ENEMIES_WATCHED = 3
TURNS_AHEAD = 3
DISCOUNT = 0.7
CAUTION = 0.8
"""How much a box of damage taken weighs against one dealt."""
EAGERNESS = 0.04
"""What each MU nearer the enemy is worth, so that a ship out of range still closes."""
CRUISING_VELOCITY = 8
POINTS_TO_A_BOX = 15
WORTH_OF_A_BLAST_DIE = 2
"""Less than a die does, since a wave gun must charge, and a target may not hold on."""


@dataclass(frozen=True)
class _Enemy:
    facing: int
    places: Sequence[Point]
    """Where it will be after each coming move, if it holds on."""
    ours: Guns
    theirs: Guns

    @cached_property
    def threat_weight(self) -> float:
        """A small ship that weighed a big one's fire at its full worth would never come into range at all."""
        return min(1, self.ours.most / self.theirs.most) if self.ours.most and self.theirs.most else 1


class MovementAI:
    def __init__(self, situation: Situation, solver: FireSolver, enemies: Sequence[Ship], moved: bool) -> None:
        """`moved` says that the enemy has already made this turn's move."""
        self._gunner, view = solver, situation.view
        self._pulls = [situation.mission.pulls(solver, n) for n in range(TURNS_AHEAD)]
        self._hazards = Hazards(view, solver.ship)
        self._blasts = {system.type for system in solver.ft_ship.working("nova-cannon", "wave-gun")}
        self._enemies = []
        for other in (FireSolver(view, enemy) for enemy in sorted(enemies, key=solver.distance)[:ENEMIES_WATCHED]):
            there = other.position
            places = [there.motion.holding_on(n + 1 - moved) for n in range(TURNS_AHEAD)]
            guns = Guns(solver, other.ft_ship), Guns(other, solver.ft_ship)
            self._enemies.append(_Enemy(there.facing, places, *guns))

    def best(self, helm: Movement) -> Move:
        if isinstance(helm, VectorMovement):
            return max(worth_weighing(helm), key=lambda move: self._vector_prospect(helm, move))
        hard_over = sorted({-helm.hard_over, 0, helm.hard_over})
        return max(helm.moves(), key=lambda move: self._prospect(helm, move, hard_over))

    def _prospect(self, helm: Movement, move: Move, turns: Sequence[int]) -> float:
        """What comes of this move, followed by the best of these steady turns and a return to an easy speed."""
        first, worth = self._fly(helm, self._gunner.position.motion, move, 0)
        totals = []
        for turn in turns:
            motion, total = first, worth
            for n in range(1, TURNS_AHEAD):
                braking = max(0, min(helm.thrust - abs(turn), motion.velocity - CRUISING_VELOCITY))
                motion, more = self._fly(helm, motion, move_of(turn, -braking), n)
                total += more
            totals.append(total)
        return max(totals) - 0.02 * max(0, first.velocity - CRUISING_VELOCITY) ** 2

    def _vector_prospect(self, helm: VectorMovement, move: Move) -> float:
        """What comes of this move, followed by braking or by making for the nearest enemy, and then of stopping."""
        first, worth = self._fly(helm, self._gunner.position.motion, move, 0)
        totals = []
        for speed in (0, min(CRUISING_VELOCITY, helm.thrust)):
            motion, total = first, worth
            for n in range(1, TURNS_AHEAD):
                goal = self._enemies[0].places[n] if self._enemies else STILL
                then = helm.towards(motion, STILL) if n == 1 and not speed else making_for(helm, motion, goal, speed)
                motion, more = self._fly(helm, motion, then, n)
                total += more
            run_on = self._hazards.on((motion.at, stopping_point(helm, motion)), motion.velocity, helm.thrust)
            totals.append(total - DISCOUNT**TURNS_AHEAD * run_on)
        return max(totals) - 0.02 * max(0, first.velocity - CRUISING_VELOCITY) ** 2

    def _fly(self, helm: Movement, start: Motion, move: Move, n: int) -> tuple[Motion, float]:
        """How the move `n` turns from now ends, and what it is worth today."""
        path, end = helm.fly(start, move)
        worth = self._advantage(end.at, end.facing, n) - self._hazards.on(path, end.velocity, helm.thrust)
        for pull in self._pulls[n]:
            worth += pull(end.at, end) / POINTS_TO_A_BOX
        return end, DISCOUNT**n * worth

    def _advantage(self, at: Point, facing: int, n: int) -> float:
        dealt = taken = 0.0
        nearest, bodies = 0.0, self._hazards.bodies
        for enemy in self._enemies:
            there = enemy.places[n]
            distance = dist(at, there)
            if distance < nearest or not nearest:
                nearest = distance
            ours, theirs = enemy.ours(at, facing, there, distance), enemy.theirs(there, enemy.facing, at, distance)
            for type in self._blasts:
                ours = max(ours, WORTH_OF_A_BLAST_DIE * dice_on(at, facing, type, 0, there))
            if (theirs or ours > dealt) and not (bodies and in_the_way(bodies, (at, there))):
                dealt = max(dealt, ours)
                taken += theirs * enemy.threat_weight / len(self._enemies)
        return dealt - CAUTION * taken - (EAGERNESS if self._gunner.batteries or self._blasts else -EAGERNESS) * nearest
