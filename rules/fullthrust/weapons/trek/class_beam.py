"""What phasers and transporters share: a beam's dice and range, by the class in their row."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import ShotConditions


class ClassBeam(Beam):
    def reach(self, edition: Edition, grade: int) -> float:
        return super().reach(edition, self.numbers["class"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return super().dice(aim, self.numbers["class"])
