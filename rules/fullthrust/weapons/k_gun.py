"""K-guns: a die to hit, and a second that may double the class in piercing damage."""

from math import ceil

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import TOLERANCE
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon

BANDS = 5


class KGun(Weapon):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(BANDS * self.numbers["band"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        band, size = max(1, ceil((aim.distance - TOLERANCE) / self.numbers["band"])), self.numbers["class"]
        if aim.modified(face) <= band:
            return Score()
        doubled = die() <= min(5, size - aim.hardening)
        return Score(piercing=(size * (1 + doubled),))

    def boosted(self, aim: ShotConditions, dice: int) -> tuple[ShotConditions, int]:
        return aim._replace(modifier=aim.modifier + 1), dice
