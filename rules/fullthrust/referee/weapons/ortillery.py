"""Ortillery: a die of damage that goes through a planet to the base beneath, and is no use against a ship."""

from collections.abc import Callable

from rules.fullthrust.referee.geometry import within
from rules.fullthrust.referee.weapons.weapon import FACES, Aim, Score, Throw, Weapon, numbers
from rules.fullthrust.systems import Edition


class Ortillery(Weapon):
    only_at_bases = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("ortillery")["reach"])

    def dice(self, aim: Aim, grade: int) -> int:
        return int(aim.buried and within(aim.distance, self.reach(aim.edition, grade)))

    def throw(self, aim: Aim, dice: int, die: Callable[[], int]) -> Throw:
        faces = tuple(die() for _ in range(dice))
        return Throw(faces, (), tuple(Score(pierce=face) for face in faces))

    def chances(self, aim: Aim) -> list[tuple[float, Score]]:
        return [(1 / 6, Score(pierce=face)) for face in FACES]

    def needs(self, aim: Aim) -> int | None:
        return 1
