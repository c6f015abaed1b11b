"""A scattergun fired at a ship. Its row says what it does to small craft."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon


class Scattergun(Weapon):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["reach"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return Score(soft=self.numbers["damage"][aim.modified(face) - 1])
