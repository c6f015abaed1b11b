"""Multiple kinetic penetrators: one die, once, for up to two piercing hits."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon


class KineticPenetrators(Weapon):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["reach"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return Score(piercing=(self.numbers["damage"],) * self.numbers["hits"][aim.modified(face) - 1])
