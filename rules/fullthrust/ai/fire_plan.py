"""The admiral's fire: the whole fleet's weapons shared out, for the most rows filled and ships destroyed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest, nsmallest
from itertools import accumulate
from math import dist, erf, sqrt

from rules.fullthrust.ai.situation import Situation
from rules.fullthrust.ai.strength import boxes_left
from rules.fullthrust.fire.allocation import vital_system, worth_firing
from rules.fullthrust.fire.fire_control import best_channels, channels_of, split_turret
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of
from rules.officers.officer import aboard

TARGETS_WEIGHED = 8
FIRST_TARGETS_TRIED = 3
FOR_BOXES, FOR_ROWS = 0.35, 0.6
"""The shares of a ship's worth that all its boxes and all its threshold checks count for, if it survives them."""
SPARED_BY_AN_ACTION = 0.12
"""The share of the fire at a ship that each of its officers' actions is expected to stop."""
_Aimed = tuple[Shot, float]
"""A shot, and the damage expected of it."""


class Prospect:
    """What fire that is expected to do so much damage would come to, on one ship."""

    def __init__(self, situation: Situation, target: FireSolver) -> None:
        ft_ship = target.ft_ship
        ends = [end - ft_ship.damage for end in accumulate(row for row in ft_ship.design.rows if row)]
        self._to_fill = [end + ft_ship.armour_left for end in ends[:-1] if end > 0]
        self._rows, self._boxes = len(ends), boxes_left(target)
        self._filled, self._worth = ft_ship.rows_filled, situation.worths[target.ship.id]
        actions = sum(officer.actions for officer in aboard(situation.view, target.ship.id) if officer.on_duty)
        self._lands = 1 - SPARED_BY_AN_ACTION * min(2, actions)
        self._known: dict[int, float] = {}

    def _chance(self, expected: float, boxes: int) -> float:
        mean = expected * self._lands
        return (1 + erf((mean - boxes + 0.5) / sqrt(1.8 * mean))) / 2 if mean > 0.01 else 0

    def destroyed(self, expected: float) -> float:
        return self._chance(expected, self._boxes)

    def rows(self, expected: float) -> dict[int, float]:
        """The chance of each number of filled rows, with the ship still there."""
        at_least = [1, *(self._chance(expected, boxes) for boxes in (*self._to_fill, self._boxes))]
        return {self._filled + n: at_least[n] - at_least[n + 1] for n in range(len(at_least) - 1)}

    def worth(self, expected: float) -> float:
        if (key := round(expected * 12)) not in self._known:
            gone = self.destroyed(expected)
            checks = sum(self._chance(expected, boxes) - gone for boxes in self._to_fill) / max(1, self._rows - 1)
            boxes = min(1, expected * self._lands / self._boxes)
            self._known[key] = self._worth * (gone + (1 - gone) * FOR_BOXES * boxes + FOR_ROWS * checks)
        return self._known[key]


class FirePlan:
    def __init__(self, situation: Situation, solvers: Sequence[FireSolver]) -> None:
        self.prospects = {each.ship.id: Prospect(situation, each) for each in situation.enemies}
        self._gunners = {solver.ship.id: solver for solver in solvers}
        self._options = {solver.ship.id: _options(solver, situation.enemies) for solver in solvers}
        most: dict[int, float] = defaultdict(float)
        for options in self._options.values():
            for target, shots in options.items():
                most[target] += sum(damage for _, damage in shots)
        firsts = nlargest(FIRST_TARGETS_TRIED, most, key=lambda id: self.prospects[id].worth(most[id]))
        plans = [self._improved(first) for first in firsts]
        chosen, self.damage = max(plans, key=lambda plan: self._worth(plan[1]), default=({}, {}))
        self.shots = {id: [shot for shot, _ in own] for id, own in chosen.items()}

    def _worth(self, damage: dict[int, float]) -> float:
        return sum(self.prospects[id].worth(expected) for id, expected in damage.items())

    def _improved(self, first: int) -> tuple[dict[int, list[_Aimed]], dict[int, float]]:
        """All fire at one ship, and then each in turn thinks again, given what the others do."""
        plan = {id: options.get(first, []) for id, options in self._options.items()}
        damage: dict[int, float] = defaultdict(float)
        for own in plan.values():
            _add(damage, own, 1)
        for _ in range(2):
            for id in reversed(plan):
                _add(damage, plan[id], -1)
                plan[id] = max(self._volleys(id, damage), key=lambda own: self._gain(own, damage), default=[])
                _add(damage, plan[id], 1)
        return plan, damage

    def _gain(self, shots: Sequence[_Aimed], damage: dict[int, float]) -> float:
        more: dict[int, float] = defaultdict(float)
        _add(more, shots, 1)
        return sum(
            self.prospects[id].worth(damage[id] + extra) - self.prospects[id].worth(damage[id]) + extra / 1000
            for id, extra in more.items()
        )

    def _volleys(self, id: int, damage: dict[int, float]) -> list[list[_Aimed]]:
        """Everything at one target; or some at the best two or three and the rest elsewhere, fire controls allowing."""
        options, firecons = self._options[id], self._gunners[id].firecons
        volleys = list(options.values())
        best = nlargest(3, volleys, key=lambda own: self._gain(own, damage)) if firecons > 1 else []
        for main in best:
            for size in range(1, len(main) + 1):
                sources = {shot.battery.source for shot, _ in main[:size]}
                for other in options.values() if size == len(main) else best:
                    rest = [aimed for aimed in other if aimed[0].battery.source not in sources]
                    both = main[:size] + rest
                    if other is not main and rest and len(channels_of(shot for shot, _ in both)) <= firecons:
                        volleys += [] if split_turret(shot for shot, _ in both) else [both]
        return volleys


def _add(damage: dict[int, float], shots: Sequence[_Aimed], sign: int) -> None:
    for shot, expected in shots:
        damage[shot.target] += sign * expected


def _options(solver: FireSolver, enemies: Sequence[FireSolver]) -> dict[int, list[_Aimed]]:
    """By target, the most that the ship could legally fire at it."""
    options = {}
    for enemy in nsmallest(TARGETS_WEIGHED, enemies, key=lambda enemy: dist(solver.position.at, enemy.position.at)):
        shots = [
            replace(shot, system=vital_system(enemy.ft_ship)) if shot.battery.weapon.aims_at_systems else shot
            for shot in solver.shots(enemy.ship)
            if worth_firing(solver, shot)
        ]
        if not shots or solver.why_unseen(enemy.ship):
            continue
        if (
            shots[0].aim.buried
            and (ground := ground_of(solver.campaign, enemy.ship))
            and ground.splash_limit is not None
        ):
            shots = [shot for shot in shots if shot.battery.weapon.only_at_bases]
        aimed = [(shot, expected) for shot in shots if (expected := shot.expected)]
        if len(channels_of(shots)) > solver.firecons:
            aimed = [(shot, shot.expected) for shot in best_channels(solver, aimed, ())]
        if aimed:
            options[enemy.ship.id] = aimed
    return options
