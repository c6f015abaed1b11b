"""Exact damage behind a single layer of armour, which stays quick for any mix of weapons.

Every re-roll passes that layer, so a die comes down to two numbers: what the layer may stop, and what it may not.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rules.fullthrust.weapons.weapon import Score, ShotConditions, Weapon

NEGLIGIBLE = 1e-14
_Chances = dict[tuple[int, int], float]
"""By the points on the layer, and those past it."""


def behind_one_layer(throws: Sequence[tuple[Weapon, ShotConditions, int]], boxes: int, most: int) -> list[float]:
    """The chance of each amount from 0. Damage stops at `most`."""
    layer = _Layer(boxes, most)
    die_of = cache(layer.die_of)
    chances: _Chances = {(0, 0): 1.0}
    for weapon, aim, dice in throws:
        for _ in range(dice):
            chances = layer.added(chances, die_of(weapon, aim))
    totals = [0.0] * (most + 1)
    for (_, past), chance in chances.items():
        totals[past] += chance
    return totals


class _Layer(NamedTuple):
    boxes: int
    most: int

    def added(self, first: _Chances, second: _Chances) -> _Chances:
        boxes, most = self
        chances: _Chances = defaultdict(float)
        for (stopped, past), so_far in first.items():
            for (soft, more), chance in second.items():
                if (both := so_far * chance) > NEGLIGIBLE:
                    held = min(boxes, stopped + soft)
                    beyond = past + more + stopped + soft - held
                    chances[(0, most) if beyond >= most else (held, beyond)] += both
        return chances

    def _one_die(self, scores: Sequence[tuple[float, Score]], reroll: _Chances, stoppable: bool) -> _Chances:
        by_rerolls: dict[int, _Chances] = defaultdict(lambda: defaultdict(float))
        for chance, score in scores:
            soft = (score.soft + len(score.piercing)) * stoppable
            by_rerolls[score.again][soft, score.damage - soft] += chance
        chances: _Chances = defaultdict(float)
        for again, own in by_rerolls.items():
            for _ in range(again):
                own = self.added(own, reroll)
            for state, chance in own.items():
                chances[state] += chance
        return chances

    def die_of(self, weapon: Weapon, aim: ShotConditions) -> _Chances:
        scores, reroll = weapon.chances(aim), {(0, 0): 1.0}
        if any(score.again for _, score in scores):
            later, unfollowed = weapon.chances(weapon.rerolled(aim)), 1.0
            while unfollowed > NEGLIGIBLE:
                reroll = self._one_die(later, reroll, stoppable=False)
                unfollowed *= sum(chance for chance, score in later if score.again)
        return self._one_die(scores, reroll, stoppable=bool(self.boxes))
