"""Submunition packs: one shot of beam dice, which screens do not reduce."""

from rules.fullthrust.referee.geometry import within
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.weapons.beam import Beam
from rules.fullthrust.referee.weapons.weapon import Aim
from rules.fullthrust.systems import Edition


class Submunition(Beam):
    screened = False
    pure_energy = False

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("submunition")["bands"][-1])

    def dice(self, aim: Aim, grade: int) -> int:
        return sum(within(aim.distance, band) for band in numbers("submunition")["bands"])
