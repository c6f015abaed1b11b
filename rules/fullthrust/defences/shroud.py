"""A vapour shroud, which is a screen against energy weapons for the turn that it is raised."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

SHROUD = "vapour-shroud"


def shrouded(aim: ShotConditions, weapon: Weapon) -> ShotConditions:
    return aim._replace(screens=max(aim.screens, catalogue()[SHROUD].numbers["screens"])) if weapon.screened else aim


class Shroud(Defence):
    types = (SHROUD,)

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        return bool(ft_ship.active(SHROUD))

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        return shrouded(aim, weapon)
