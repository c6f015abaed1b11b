"""Grasers: beam dice whose hits are each a damage die, half-piercing."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.beam import Beam, beam_score
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, half_piercing, smaller_die


class Graser(Beam):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["class"] * self.numbers["band"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return max(0, int(self.numbers["class"]) + 1 - aim.band(self.numbers["band"]))

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        beam = beam_score(aim, face)
        hits = (smaller_die(die(), self.numbers["sides"]) for _ in range(beam.soft))
        return half_piercing(*hits)._replace(again=beam.again and self.numbers["rerolls"])
