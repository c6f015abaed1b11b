"""Beam batteries: a die for each class, less one for each full range band."""

from math import ceil

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.screens import damage_through, stops_every_beam
from rules.fullthrust.table.geometry import TOLERANCE
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon


def beam_score(aim: ShotConditions, face: int) -> Score:
    """In the Fleet Book a natural 6 earns a re-roll."""
    if stops_every_beam(aim.screens):
        return Score()
    again = face == 6 and aim.rerolls and aim.edition is Edition.FLEET_BOOK
    return Score(soft=damage_through(aim.screens, aim.modified(face)), again=again)


class Beam(Weapon):
    screened = True
    pure_energy = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(grade * weapon_stats("beam")["band"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return max(0, grade + 1 - max(1, ceil((aim.distance - TOLERANCE) / weapon_stats("beam")["band"])))

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return beam_score(aim if self.screened else aim._replace(screens=0), face)
