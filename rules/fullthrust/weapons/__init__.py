"""The weapons that the referee can fire, by the type of system. A new one is a module here and a row of data."""

from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.weapons.aa_battery import AABattery
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.needle_beam import Needle
from rules.fullthrust.weapons.ortillery import Ortillery
from rules.fullthrust.weapons.pulse_torpedo import Torpedo
from rules.fullthrust.weapons.submunition import Submunition
from rules.fullthrust.weapons.weapon import Weapon

WEAPONS: dict[str, Weapon] = {
    **{type: Beam() for type, spec in catalogue().items() if spec.beam},
    "aa-battery": AABattery(),
    "ortillery": Ortillery(),
    "needle-beam": Needle(),
    "pulse-torpedo": Torpedo(),
    "submunition": Submunition(),
}
