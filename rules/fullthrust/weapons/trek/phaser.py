"""Phasers: beam dice whose hits are each a d3, half-piercing. With advanced fire control they can fire as needles."""

from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.trek.class_beam import ClassBeam
from rules.fullthrust.weapons.trek.class_needle import needle_on
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon, half_piercing, smaller_die

NARROWED = "narrowed"


class Phaser(ClassBeam):
    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        beam = beam_score(aim, face)
        return half_piercing(*(smaller_die(die(), 3) for _ in range(beam.soft)))._replace(again=beam.again)

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon:
        if all(effect.system != system.tag for effect in ft_ship.active(NARROWED)):
            return self
        return needle_on(ft_ship, self.numbers["class"])
