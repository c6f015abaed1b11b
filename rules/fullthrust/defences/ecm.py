"""Project Continuum's ECM, which works on sensors, fighters and missiles, and not on ships' fire."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.ship import CLOAK, FullThrustShip
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

AREA_ECM = "area-ecm-device"


class Ecm(Defence):
    types: tuple[str, ...] = ("ecm-device",)

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        return aim


class AreaEcm(Ecm):
    types = (AREA_ECM,)
    reach = weapon_stats("ecm")["area"]

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        return super().level(campaign, ft_ship) if ft_ship.active(AREA_ECM) and not ft_ship.active(CLOAK) else 0
