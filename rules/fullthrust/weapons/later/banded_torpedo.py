"""Short and long pulse torpedoes, whose five range bands are narrower or wider than the plain one's."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.k_gun import BANDS
from rules.fullthrust.weapons.pulse_torpedo import Torpedo
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, half_piercing


class BandedTorpedo(Torpedo):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(BANDS * self.numbers["band"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        hits = aim.modified(face) > aim.band(self.numbers["band"])
        return half_piercing(max(0, die() - aim.hardening)) if hits else Score()
