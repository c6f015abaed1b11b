"""Area screens, which add to the screens of every friend in their bubble, against fire from outside it."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

AREA_SCREEN = "area-screen"
MOST_LEVELS = 2


class _Bubble(Defence):
    reach = catalogue()[AREA_SCREEN].numbers["reach"]
    is_bubble = True

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        return 0 if ft_ship.screens_down else min(MOST_LEVELS, len(ft_ship.working(*self.types)))


class AreaScreen(_Bubble):
    types = (AREA_SCREEN, "advanced-area-screen")

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        """A third level only stops re-rolls."""
        if not weapon.screened:
            return aim
        total = aim.screens + level
        return aim._replace(
            screens=max(aim.screens, min(MOST_LEVELS, total)), rerolls=aim.rerolls and total <= MOST_LEVELS
        )


class AdvancedAreaScreen(_Bubble):
    """What it does beyond a plain one."""

    types = ("advanced-area-screen",)

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        return aim._replace(hardening=min(MOST_LEVELS, aim.hardening + level))
