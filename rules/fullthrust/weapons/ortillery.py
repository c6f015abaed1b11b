"""Ortillery: a die of damage that goes through a planet to the base beneath, and is no use against a ship."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon


class Ortillery(Weapon):
    only_at_bases = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(weapon_stats("ortillery")["reach"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return super().dice(aim, grade) if aim.buried else 0

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return Score(deep=face)
