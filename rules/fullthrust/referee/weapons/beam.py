"""Beam batteries: a die for each class, less one for each full range band."""

from collections.abc import Callable
from math import ceil

from rules.fullthrust.referee.geometry import TOLERANCE
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.weapons.weapon import Aim, Burst, Score, ScoredByFace
from rules.fullthrust.systems import Edition


def beam_score(aim: Aim, face: int) -> Score:
    """In the Fleet Book a natural 6 earns a re-roll."""
    table = numbers("beam")["scores"]
    if aim.screens >= len(table):
        return Score()
    return Score(soft=table[aim.screens][aim.modified(face) - 1], again=face == 6 and aim.edition is Edition.FLEET_BOOK)


def reroll_score(aim: Aim, face: int) -> Score:
    score = beam_score(aim._replace(screens=0), face)
    return Score(pierce=score.soft, again=score.again)


class Beam(ScoredByFace):
    screened = True
    pure_energy = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(grade * numbers("beam")["band"])

    def dice(self, aim: Aim, grade: int) -> int:
        return max(0, grade + 1 - max(1, ceil((aim.distance - TOLERANCE) / numbers("beam")["band"])))

    def score(self, aim: Aim, face: int) -> Score:
        return beam_score(aim if self.screened else aim._replace(screens=0), face)

    def throw(self, aim: Aim, dice: int, die: Callable[[], int]) -> Burst:
        faces, extra = [die() for _ in range(dice)], []
        scores = [self.score(aim, face) for face in faces]
        for score in scores:  # it grows as it is read, until no re-roll earns another
            if score.again:
                extra.append(die())
                scores.append(reroll_score(aim, extra[-1]))
        return Burst(tuple(faces), tuple(extra), tuple(scores))
