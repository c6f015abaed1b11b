"""Each type of system whose row names a weapon."""

from rules.core.modules import classes_in
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.weapons.weapon import Weapon

_CLASSES = {each.__name__: each for each in classes_in("rules.fullthrust.weapons", Weapon)}
WEAPONS: dict[str, Weapon] = {
    type: _CLASSES[spec.weapon](spec.numbers) for type, spec in catalogue().items() if spec.weapon
}
