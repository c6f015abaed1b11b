"""EMP projectors: beam dice that do no damage, each hit of which tests a system once the damage has landed."""

from rules.fullthrust.design.systems import System, with_variants
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.trek.class_beam import ClassBeam
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions


class EmpProjector(ClassBeam):
    screened = False
    worth_of_a_mark = 1.0

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        beam = beam_score(aim._replace(screens=aim.hardening), face)
        return Score(marks=beam.soft, again=beam.again)

    def rerolled(self, aim: ShotConditions) -> ShotConditions:
        return aim._replace(screens=0, hardening=0)

    def may_aim_at(self, system: System) -> bool:
        return system.type in with_variants(tuple(self.numbers["disables"]))
