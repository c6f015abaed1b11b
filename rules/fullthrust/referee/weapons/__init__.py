"""The weapons that the referee can fire, by the type of system. A new one is a module here and a row of data."""

from rules.fullthrust.referee.weapons.aa import AABattery
from rules.fullthrust.referee.weapons.beam import Beam
from rules.fullthrust.referee.weapons.needle import Needle
from rules.fullthrust.referee.weapons.ortillery import Ortillery
from rules.fullthrust.referee.weapons.submunition import Submunition
from rules.fullthrust.referee.weapons.torpedo import Torpedo
from rules.fullthrust.referee.weapons.weapon import Weapon
from rules.fullthrust.systems import catalogue

WEAPONS: dict[str, Weapon] = {
    **{type: Beam() for type, spec in catalogue().items() if spec.beam},
    "aa-battery": AABattery(),
    "ortillery": Ortillery(),
    "needle-beam": Needle(),
    "pulse-torpedo": Torpedo(),
    "submunition": Submunition(),
}
