"""Rocket pods: each rocket that hits flies with its target, and strikes next turn after point defence."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon

WORTH_FIRING_ON = 3


class RocketPod(Weapon):
    worth_of_a_mark = 1.5

    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["bands"] * self.numbers["band"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return int(self.numbers["rockets"]) * super().dice(aim, grade)

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return Score(marks=int(aim.modified(face) > aim.band(self.numbers["band"])))

    def worth_spending(self, aim: ShotConditions, dice: int) -> bool:
        return (self.needs(aim) or 6) <= WORTH_FIRING_ON
