"""Advanced screens, which also weaken torpedoes, missiles, submunitions and K-guns."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.screens import screen_level
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon


class AdvancedScreens(Defence):
    types = ("advanced-screen",)

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        """An officer's extra level is an ordinary one."""
        return 0 if ft_ship.screens_down else screen_level(ft_ship.design.edition, len(ft_ship.working(*self.types)), 0)

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        return aim._replace(hardening=max(aim.hardening, level))
