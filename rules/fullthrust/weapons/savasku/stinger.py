"""Stingers: beam dice that are bought with the ship's attack power, at twice the price in each further band."""

from functools import cache
from math import ceil

from rules.fullthrust.design.systems import Edition, System, catalogue
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import TOLERANCE, within
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon


class Stinger(Beam):
    pooled = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["band"] * min(self.numbers["bands"], self._power.bit_length()))

    def power_for(self, aim: ShotConditions) -> int:
        return 1 << max(0, ceil((aim.distance - TOLERANCE) / self.numbers["band"]) - 1)

    def dice(self, aim: ShotConditions, grade: int) -> int:
        """With all the power that there is."""
        return self._power // self.power_for(aim) if within(aim.distance, self.reach(aim.edition, grade)) else 0

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon:
        return stinger_with(ft_ship.attack_power)

    @property
    def _power(self) -> int:
        return int(self.numbers.get("power", 1))


@cache
def stinger_with(power: int) -> Stinger:
    return Stinger(catalogue()["stinger"].numbers | {"power": power})
