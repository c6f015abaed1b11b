"""The AA battery: a very large beam that can burn itself out."""

from collections.abc import Callable
from dataclasses import replace

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Burst, ShotConditions


class AABattery(Beam):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(weapon_stats("aa-battery")["bands"][-1][0])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return int(
            next((dice for reach, dice in weapon_stats("aa-battery")["bands"] if within(aim.distance, reach)), 0)
        )

    def throw(self, aim: ShotConditions, dice: int, die: Callable[[], int]) -> Burst:
        throw = super().throw(aim, dice, die)
        return replace(throw, burns_out=throw.faces.count(1) >= weapon_stats("aa-battery")["burns-out-on-ones"])
