"""Pulse torpedoes: a die to hit and a die of damage, half of which passes armour."""

from collections.abc import Callable

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import FACES, Burst, Score, ShotConditions, Weapon


def _damage(face: int) -> Score:
    return Score(soft=face - face // 2, pierce=face // 2)


class Torpedo(Weapon):
    channel = "torpedoes"

    def reach(self, edition: Edition, grade: int) -> float:
        return float(weapon_stats("pulse-torpedo")[edition][-1][0])

    def _hits(self, aim: ShotConditions, face: int) -> bool:
        bands = weapon_stats("pulse-torpedo")[aim.edition]
        return any(within(aim.distance, reach) and aim.modified(face) >= need for reach, need in bands)

    def throw(self, aim: ShotConditions, dice: int, die: Callable[[], int]) -> Burst:
        faces = tuple(die() for _ in range(dice))
        extra = tuple(die() for face in faces if self._hits(aim, face))
        return Burst(faces, extra, tuple(map(_damage, extra)))

    def chances(self, aim: ShotConditions) -> list[tuple[float, Score]]:
        hit = sum(self._hits(aim, face) for face in FACES) / 6
        return [(1 - hit, Score()), *((hit / 6, _damage(face)) for face in FACES)]

    def needs(self, aim: ShotConditions) -> int | None:
        return next((face for face in FACES if self._hits(aim, face)), None)
