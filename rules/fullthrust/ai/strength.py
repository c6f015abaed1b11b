"""What each ship counts for in the fight that is left."""

from collections.abc import Iterable
from functools import lru_cache

from rules.fullthrust.defences.area_screens import AreaScreen
from rules.fullthrust.defences.holofield import Holofield
from rules.fullthrust.defences.registry import own_defences
from rules.fullthrust.defences.stealth import RANGES, Stealth
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.solutions import Battery, FireSolver, expected_of_a_die, one_of_each_source
from rules.fullthrust.screens import MOST_REINFORCED, damage_through
from rules.fullthrust.weapons.weapon import FACES, ShotConditions

USUAL_RANGES = (9, 18)
FIREPOWER_OF_A_SYSTEM = 1.5
"""Of a fighter bay, or any weapon that is no battery."""
WITHOUT_FIRE_CONTROL = 0.3
"""Damage control may yet mend it."""


@lru_cache(maxsize=512)
def _of_batteries(batteries: tuple[Battery, ...], edition: Edition) -> float:
    aims = [ShotConditions(edition, distance, 0) for distance in USUAL_RANGES]
    guns = one_of_each_source(batteries)
    return sum(b.weapon.dice(aim, b.grade) * expected_of_a_die(b.weapon, aim) for b in guns for aim in aims) / 2


def firepower(solver: FireSolver) -> float:
    """Boxes a turn, against no screens."""
    ft_ship, tags = solver.ft_ship, {battery.tag for battery in solver.batteries}
    others = sum(
        system.tag not in tags and system.tag not in ft_ship.groups_lost
        for system in ft_ship.working()
        if system.spec.role == "weapon" or system.fighters
    )
    guns = _of_batteries(tuple(solver.batteries), ft_ship.design.edition)
    return guns * (1 if solver.firecons else WITHOUT_FIRE_CONTROL) + others * FIREPOWER_OF_A_SYSTEM


def through(screens: int) -> float:
    """The share of a beam's damage that passes this level."""
    return sum(damage_through(screens, face) for face in FACES) / sum(damage_through(0, face) for face in FACES)


def boxes_left(solver: FireSolver) -> int:
    return max(1, solver.ft_ship.hull_left + solver.ft_ship.armour_left)


def is_crippled(solver: FireSolver) -> bool:
    """It has a third of its hull left, or less."""
    return 3 * solver.ft_ship.hull_left <= solver.ft_ship.design.hull


def toughness(solver: FireSolver) -> float:
    """The firepower that it takes to destroy it. A holofield is about as good as a screen."""
    screens, stealth = solver.ft_ship.standing_screens, 0
    for defence, level in own_defences(solver.campaign, solver.ft_ship):
        screens += level * isinstance(defence, AreaScreen | Holofield)
        stealth += level * isinstance(defence, Stealth)
    return boxes_left(solver) * RANGES[stealth] / through(min(MOST_REINFORCED, screens))


def strength(fleet: Iterable[FireSolver]) -> float:
    """Twice the ships make twice the strength, which wins with most of it left."""
    ships = list(fleet)
    return float((sum(map(firepower, ships)) * sum(map(toughness, ships))) ** 0.5)
