"""Stealth hulls and fields, which shrink the enemy's range bands."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.ship import CLOAK, FullThrustShip
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

FIELD = "stealth-field"
ACTIVE = "gone-active"
RANGES: list[float] = catalogue()[FIELD].numbers["ranges"]
PASSIVE: int = catalogue()[FIELD].numbers["passive"]
MOST_STEALTH = len(RANGES) - 1
_MARKED_ROWS = ((), (2,), (1, 3))
"""By a hull's level, the rows that each take a level with them."""


def passive_stealth(ft_ship: FullThrustShip) -> int:
    """Its level, were it not to go active. A field is down whenever screens are."""
    hull = sum(row > ft_ship.rows_filled for row in _MARKED_ROWS[ft_ship.design.stealth])
    fields = ft_ship.working(FIELD)
    return min(MOST_STEALTH, hull + (len(fields) if fields and not ft_ship.screens_down else 0))


def stealth_level(ft_ship: FullThrustShip) -> int:
    level = passive_stealth(ft_ship)
    return 0 if not level or ft_ship.active(CLOAK) else min(level, MOST_STEALTH - bool(ft_ship.active(ACTIVE)))


class Stealth(Defence):
    types = (FIELD,)

    def built_into(self, design: FullThrustDesign) -> bool:
        return bool(design.stealth)

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        return stealth_level(ft_ship)

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        return aim._replace(distance=aim.distance * RANGES[level])
