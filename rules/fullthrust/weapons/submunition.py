"""Submunition packs: one shot of beam dice, which only advanced screens reduce."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.beam import Beam, beam_score
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions


class Submunition(Beam):
    screened = False
    pure_energy = False

    def reach(self, edition: Edition, grade: int) -> float:
        return float(weapon_stats("submunition")["bands"][-1])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return sum(within(aim.distance, band) for band in weapon_stats("submunition")["bands"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return beam_score(aim._replace(screens=aim.hardening), face)

    def rerolled(self, aim: ShotConditions) -> ShotConditions:
        return aim._replace(screens=0, hardening=0)

    def worth_spending(self, aim: ShotConditions, dice: int) -> bool:
        return dice > 1
