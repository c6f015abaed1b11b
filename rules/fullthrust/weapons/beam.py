"""Beam batteries: a die for each class, less one for each full range band."""

from collections.abc import Callable
from math import ceil

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.screens import damage_through, stops_every_beam
from rules.fullthrust.table.geometry import TOLERANCE
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Burst, Score, ScoredByFace, ShotConditions


def beam_score(aim: ShotConditions, face: int) -> Score:
    """In the Fleet Book a natural 6 earns a re-roll."""
    if stops_every_beam(aim.screens):
        return Score()
    return Score(
        soft=damage_through(aim.screens, aim.modified(face)), again=face == 6 and aim.edition is Edition.FLEET_BOOK
    )


def reroll_score(aim: ShotConditions, face: int) -> Score:
    score = beam_score(aim._replace(screens=0), face)
    return Score(pierce=score.soft, again=score.again)


class Beam(ScoredByFace):
    screened = True
    pure_energy = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(grade * weapon_stats("beam")["band"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return max(0, grade + 1 - max(1, ceil((aim.distance - TOLERANCE) / weapon_stats("beam")["band"])))

    def score(self, aim: ShotConditions, face: int) -> Score:
        return beam_score(aim if self.screened else aim._replace(screens=0), face)

    def throw(self, aim: ShotConditions, dice: int, die: Callable[[], int]) -> Burst:
        faces, extra = [die() for _ in range(dice)], []
        scores = [self.score(aim, face) for face in faces]
        for score in scores:  # it grows as it is read, until no re-roll earns another
            if score.again:
                extra.append(die())
                scores.append(reroll_score(aim, extra[-1]))
        return Burst(tuple(faces), tuple(extra), tuple(scores))
