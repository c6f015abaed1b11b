"""A holofield, which spoils the aim of all but close fire."""

from rules.core.state import Campaign
from rules.fullthrust.defences.defence import Defence
from rules.fullthrust.design.construction import HOLOFIELD, NOT_WITH_A_HOLOFIELD
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon

_NUMBERS = catalogue()[HOLOFIELD].numbers
_ALL_DICE = 99


class Holofield(Defence):
    types = (HOLOFIELD,)
    shuts_out_bubbles = True

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        off = ft_ship.screens_down or ft_ship.working(*NOT_WITH_A_HOLOFIELD)
        return not off and bool(ft_ship.working(HOLOFIELD))

    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        if weapon.ignores_holofields or within(aim.distance, _NUMBERS["fails-within"]):
            return aim
        if weapon.aims_at_systems:
            return aim._replace(fewer_dice=_ALL_DICE)
        if isinstance(weapon, Beam):
            return aim._replace(modifier=aim.modifier + _NUMBERS["modifier"])
        return aim._replace(distance=aim.distance + _NUMBERS["further"])
