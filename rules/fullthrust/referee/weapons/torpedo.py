"""Pulse torpedoes: a die to hit and a die of damage, half of which passes armour."""

from collections.abc import Callable

from rules.fullthrust.referee.geometry import within
from rules.fullthrust.referee.weapons.weapon import FACES, Aim, Score, Throw, Weapon, numbers
from rules.fullthrust.systems import Edition


def _damage(face: int) -> Score:
    return Score(soft=face - face // 2, pierce=face // 2)


class Torpedo(Weapon):
    channel = "torpedoes"

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("pulse-torpedo")[edition][-1][0])

    def dice(self, aim: Aim, grade: int) -> int:
        return int(within(aim.distance, self.reach(aim.edition, grade)))

    def _hits(self, aim: Aim, face: int) -> bool:
        bands = numbers("pulse-torpedo")[aim.edition]
        return any(within(aim.distance, reach) and aim.modified(face) >= need for reach, need in bands)

    def throw(self, aim: Aim, dice: int, die: Callable[[], int]) -> Throw:
        faces = tuple(die() for _ in range(dice))
        extra = tuple(die() for face in faces if self._hits(aim, face))
        return Throw(faces, extra, tuple(map(_damage, extra)))

    def chances(self, aim: Aim) -> list[tuple[float, Score]]:
        hit = sum(self._hits(aim, face) for face in FACES) / 6
        return [(1 - hit, Score()), *((hit / 6, _damage(face)) for face in FACES)]

    def needs(self, aim: Aim) -> int | None:
        return next((face for face in FACES if self._hits(aim, face)), None)
