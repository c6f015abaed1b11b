"""Pulsers: beam dice that do not thin with range, as many and as far as they are set for."""

from functools import cache

from rules.fullthrust.design.systems import Edition, System, catalogue
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon


class Pulser(Beam):
    def reach(self, edition: Edition, grade: int) -> float:
        return float(self._setting["reach"])

    def dice(self, aim: ShotConditions, grade: int) -> int:
        return self._setting["dice"] * within(aim.distance, self._setting["reach"])

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon:
        return _set_to(ft_ship.setting(system.tag) or self.numbers["setting"])

    @property
    def _setting(self) -> dict[str, int]:
        setting: dict[str, int] = self.numbers["settings"][self.numbers["setting"]]
        return setting


@cache
def _set_to(setting: str) -> Pulser:
    return Pulser(catalogue()["pulser"].numbers | {"setting": setting})
