"""Pulse torpedoes: a die to hit and a die of damage, half of which passes armour."""

from collections.abc import Callable

from rules.fullthrust.referee.geometry import within
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.weapons.weapon import FACES, Aim, Burst, Score, Weapon
from rules.fullthrust.systems import Edition


def _damage(face: int) -> Score:
    return Score(soft=face - face // 2, pierce=face // 2)


class Torpedo(Weapon):
    channel = "torpedoes"

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("pulse-torpedo")[edition][-1][0])

    def _hits(self, aim: Aim, face: int) -> bool:
        bands = numbers("pulse-torpedo")[aim.edition]
        return any(within(aim.distance, reach) and aim.modified(face) >= need for reach, need in bands)

    def throw(self, aim: Aim, dice: int, die: Callable[[], int]) -> Burst:
        faces = tuple(die() for _ in range(dice))
        extra = tuple(die() for face in faces if self._hits(aim, face))
        return Burst(faces, extra, tuple(map(_damage, extra)))

    def chances(self, aim: Aim) -> list[tuple[float, Score]]:
        hit = sum(self._hits(aim, face) for face in FACES) / 6
        return [(1 - hit, Score()), *((hit / 6, _damage(face)) for face in FACES)]

    def needs(self, aim: Aim) -> int | None:
        return next((face for face in FACES if self._hits(aim, face)), None)
