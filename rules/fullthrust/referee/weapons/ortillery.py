"""Ortillery: a die of damage that goes through a planet to the base beneath, and is no use against a ship."""

from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.weapons.weapon import Aim, Score, ScoredByFace
from rules.fullthrust.systems import Edition


class Ortillery(ScoredByFace):
    only_at_bases = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("ortillery")["reach"])

    def dice(self, aim: Aim, grade: int) -> int:
        return super().dice(aim, grade) if aim.buried else 0

    def score(self, aim: Aim, face: int) -> Score:
        return Score(pierce=face)
