"""Gatlings, twin particle arrays and meson projectors: beam dice that do not thin with range."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import ShotConditions


class SteadyBeam(Beam):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["reach"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return int(self.numbers["dice"]) * within(aim.distance, self.numbers["reach"])
