"""Pulse torpedoes: a die to hit and a die of damage, half of which passes armour."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon, half_piercing


class Torpedo(Weapon):
    channel = "torpedoes"

    def reach(self, edition: Edition, grade: int) -> float:
        return float(weapon_stats("pulse-torpedo")[edition][-1][0])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        bands = weapon_stats("pulse-torpedo")[aim.edition]
        hits = any(within(aim.distance, reach) and aim.modified(face) >= need for reach, need in bands)
        return half_piercing(max(0, die() - aim.hardening)) if hits else Score()
