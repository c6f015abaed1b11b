"""How near sensors, fighters and missiles must come to a ship that has ECM, a holofield or stealth."""

from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.defences.ecm import Ecm
from rules.fullthrust.defences.holofield import Holofield
from rules.fullthrust.defences.registry import Defences, defences_of
from rules.fullthrust.defences.stealth import RANGES, Stealth
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.weapons.stats import weapon_stats

LEAST_LOCK = 1


def _level(defences: Defences, sort: type) -> int:
    return sum(level for defence, level in defences if isinstance(defence, sort))


def _ecm_level(defences: Defences) -> int:
    return int(min(weapon_stats("ecm")["most"], _level(defences, Ecm)))


def off_sensors(campaign: Campaign, target: Ship) -> int:
    """The MU that sensors lose against it."""
    return int(_ecm_level(defences_of(campaign, target)) * weapon_stats("ecm")["sensors"])


def lock_range(campaign: Campaign, target: Ship, reach: float, missile: bool = False) -> float:
    """What is left of a small craft's reach. Stealth works only on missiles."""
    if not (defences := defences_of(campaign, target)):
        return reach
    shrunk = reach / RANGES[_level(defences, Stealth)] if missile else reach
    ecm = _ecm_level(defences) * weapon_stats("ecm")["lock"]
    return float(max(LEAST_LOCK, shrunk - ecm - _level(defences, Holofield) * catalogue()["holofield"].numbers["lock"]))
