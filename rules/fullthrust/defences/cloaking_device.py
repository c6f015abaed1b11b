"""A raised cloaking device: fire at the ship counts as twice as far, and is harder."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.sensors.timed_cloaks import DEVICE, TIMED_CLOAKS, cloak_numbers, raised
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon


class CloakingDevice(Defence):
    types = TIMED_CLOAKS
    in_plain_sight = True

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        return raised(ft_ship) == DEVICE

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        return aim._replace(distance=2 * aim.distance, modifier=aim.modifier + cloak_numbers()["modifier"])
