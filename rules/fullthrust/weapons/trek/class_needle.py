"""Project Continuum's needle beams: class dice, which destroy a system only as far off as the ship's sensors allow."""

from functools import cache

from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.trek.class_beam import ClassBeam
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon

PIERCES_ON = 4
DESTROYS_WITHIN = (12, 24, 48)
"""By the sensors aboard: plain, enhanced, and superior or two enhanced."""


class ClassNeedle(ClassBeam):
    channel = "needles"
    screened = False
    aims_at_systems = True

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        hits, near = (
            aim.modified(face) >= PIERCES_ON,
            within(aim.distance, self.numbers.get("destroys", DESTROYS_WITHIN[0])),
        )
        return Score(deep=int(hits), knocks_out=hits and face == 6 and near)

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon:
        return needle_on(ft_ship, self.numbers["class"])


def needle_on(ft_ship: FullThrustShip, size: int) -> Weapon:
    sensors = len(ft_ship.working("enhanced-sensors")) + 2 * len(ft_ship.working("superior-sensors"))
    return narrowed(size, DESTROYS_WITHIN[min(2, sensors)])


@cache
def narrowed(size: int, destroys_within: int) -> Weapon:
    return ClassNeedle({"class": size, "destroys": destroys_within})
