"""The AA battery: a very large beam that can burn itself out."""

from collections.abc import Callable
from dataclasses import replace

from rules.fullthrust.referee.geometry import within
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.weapons.beam import Beam
from rules.fullthrust.referee.weapons.weapon import Aim, Burst
from rules.fullthrust.systems import Edition


class AABattery(Beam):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("aa-battery")["bands"][-1][0])

    def dice(self, aim: Aim, grade: int) -> int:
        return int(next((dice for reach, dice in numbers("aa-battery")["bands"] if within(aim.distance, reach)), 0))

    def throw(self, aim: Aim, dice: int, die: Callable[[], int]) -> Burst:
        throw = super().throw(aim, dice, die)
        return replace(throw, burns_out=throw.faces.count(1) >= numbers("aa-battery")["burns-out-on-ones"])
