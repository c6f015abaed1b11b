"""The chance of each amount of damage that some weapons' dice put through layers of armour."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import add

from rules.fullthrust.damage.layers import pierced
from rules.fullthrust.fire.one_layer import NEGLIGIBLE, behind_one_layer
from rules.fullthrust.weapons.weapon import Score, ShotConditions, Weapon

MOST_STEPS = 200_000
"""The most work spent on following damage through several layers, before an estimate is used instead."""
_Chances = dict[tuple[int, ...], float]
"""By the damage at this layer, at the next and past them all, and then the re-rolls owed of each sort."""


class _TooManyOutcomes(Exception):
    pass


class DamageChances:
    """Re-rolls have no limit, and are followed until they are too unlikely to count. Damage stops at `most`."""

    def __init__(self, throws: Sequence[tuple[Weapon, ShotConditions, int]], most: int) -> None:
        self._throws, self._most = throws, most
        self.exact = True
        """False once an answer has taken the inner layers to stop all that passes the outer one."""

    def behind(self, layers: tuple[int, ...]) -> list[float]:
        """The chance of each amount from 0 that gets past these layers."""
        outer, *inner = [*filter(None, layers)] or [0]
        if inner:
            try:
                return _ThroughLayers(self._throws, self._most).behind(layers)
            except _TooManyOutcomes:
                self.exact = False
        stopped = sum(inner)
        past = behind_one_layer(self._throws, outer, self._most + stopped)
        return [sum(past[: stopped + 1]), *past[stopped + 1 :]]


class _ThroughLayers:
    def __init__(self, throws: Sequence[tuple[Weapon, ShotConditions, int]], most: int) -> None:
        self._most, self._steps = most, 0
        dice = [(weapon.chances(aim), _rerolls(weapon, aim)) for weapon, aim, number in throws for _ in range(number)]
        self._sorts = list(dict.fromkeys(rerolls for _, rerolls in dice if rerolls))
        self._nothing: _Chances = {(0,) * (3 + len(self._sorts)): 1.0}
        self._piercing = [die for die, _ in dice if any(score.piercing for _, score in die)]
        self._first = self._nothing
        for die, rerolls in dice:
            self._first = self._sum(self._first, self._one(die, rerolls))
        self._rerolled = cache(self._reroll)

    def behind(self, layers: tuple[int, ...]) -> list[float]:
        holed = {(layers, 0): 1.0}
        for die in self._piercing:
            self._count(3 * len(holed) * len(die))
            before, holed = holed, defaultdict(float)
            for (left, hull), so_far in before.items():
                for chance, score in die:
                    after, more = pierced(left, score.piercing)
                    holed[after, min(self._most, hull + more)] += so_far * chance
        plain, totals = cache(self._plain), [0.0] * (self._most + 1)
        for (left, hull), so_far in holed.items():
            self._count(self._most // 4)
            for points, chance in plain(tuple(filter(None, left))).items():
                totals[min(self._most, hull + points)] += so_far * chance
        return totals

    def _plain(self, layers: tuple[int, ...]) -> dict[int, float]:
        """A layer at a time: what overflows it goes on to the next, where the re-rolls owed are thrown."""
        states, boxes = self._first, iter(layers)
        totals: dict[int, float] = defaultdict(float)
        while states:
            self._count(len(states))
            layer = next(boxes, 0)
            owing: dict[tuple[int, ...], _Chances] = defaultdict(lambda: defaultdict(float))
            for (here, onward, deep, *owed), chance in states.items():
                carried = max(0, here - layer) + onward
                if layer or any(owed):
                    points = (carried, 0, deep) if layer else (0, 0, min(self._most, carried + deep))
                    owing[tuple(owed)][(*points, *[0] * len(owed))] += chance
                else:
                    totals[carried + deep] += chance
            states = defaultdict(float)
            for number, before in owing.items():
                for state, chance in self._sum(before, self._rerolled(number)).items():
                    states[state] += chance
        return totals

    def _reroll(self, owed: tuple[int, ...]) -> _Chances:
        for n, rerolls in enumerate(self._sorts):
            if owed[n]:
                return self._sum(self._rerolled((*owed[:n], owed[n] - 1, *owed[n + 1 :])), self._one(rerolls, rerolls))
        return self._nothing

    def _one(self, die: Sequence[tuple[float, Score]], rerolls: object) -> _Chances:
        chances: _Chances = defaultdict(float)
        for chance, score in die:
            owed = (score.again * (sort == rerolls) for sort in self._sorts)
            chances[(score.soft, score.pierce, score.deep, *owed)] += chance
        return chances

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise _TooManyOutcomes

    def _sum(self, first: _Chances, second: _Chances) -> _Chances:
        self._count(len(first) * len(second))
        chances: _Chances = defaultdict(float)
        for one, so_far in first.items():
            for other, chance in second.items():
                if (both := so_far * chance) > NEGLIGIBLE:
                    here, onward, deep, *owed = map(add, one, other)
                    chances[(min(self._most, here), min(self._most, onward), min(self._most, deep), *owed)] += both
        return chances


def _rerolls(weapon: Weapon, aim: ShotConditions) -> tuple[tuple[float, Score], ...]:
    """What each of its re-rolls can do, if it has any."""
    return tuple(weapon.chances(weapon.rerolled(aim))) if any(score.again for _, score in weapon.chances(aim)) else ()
