"""A living ship's shots, which all draw on one pool of attack power."""

from collections.abc import Sequence
from dataclasses import replace

from rules.fullthrust.fire.solutions import Shot
from rules.fullthrust.ship import FullThrustShip


def within_its_power(ft_ship: FullThrustShip, shots: Sequence[Shot]) -> list[Shot]:
    """Pods are paid for first. The stingers then buy a die each in turn, while the power lasts."""
    if not ft_ship.design.power:
        return list(shots)
    power, biomass, dice = ft_ship.attack_power, ft_ship.hull_left, dict[str, int]()
    for shot in (shot for shot in shots if not shot.battery.weapon.pooled):
        spec = ft_ship.system(shot.battery.tag).spec
        if spec.power <= power and spec.biomass < biomass:
            dice[shot.battery.tag], power, biomass = shot.dice, power - spec.power, biomass - spec.biomass
    prices = {shot.battery.tag: _price(shot) for shot in shots if shot.battery.weapon.pooled}
    while prices and power >= min(prices.values()):
        for tag, price in prices.items():
            if price <= power:
                dice[tag], power = dice.get(tag, 0) + 1, power - price
    left = (
        replace(shot, dice=dice.get(shot.battery.tag, 0) - shot.aim.fewer_dice * shot.battery.weapon.pooled)
        for shot in shots
    )
    return [shot for shot in left if shot.dice > 0]


def _price(shot: Shot) -> int:
    return shot.battery.weapon.power_for(shot.aim)


def having_fired(ft_ship: FullThrustShip, shots: Sequence[Shot]) -> FullThrustShip:
    power = sum(_price(shot) * (shot.dice + shot.aim.fewer_dice if shot.battery.weapon.pooled else 1) for shot in shots)
    return ft_ship.paying(power, sum(ft_ship.system(shot.battery.tag).spec.biomass for shot in shots))
