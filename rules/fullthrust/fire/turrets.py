"""Turrets in a battle. One turns to the ship that its guns fire at, and stays facing that way if it is knocked out."""

from rules.fullthrust.design.systems import System
from rules.fullthrust.fire.fire_arcs import AFT, arcs_covered
from rules.fullthrust.ship import FullThrustShip


def turret_of(gun: System) -> str:
    """Its tag, or nothing for a gun in no turret."""
    return f"Turret{gun.turret}" if gun.turret else ""


def is_jammed(ft_ship: FullThrustShip, gun: System) -> bool:
    return bool(gun.turret) and not ft_ship.works(turret_of(gun))


def arcs_of(ft_ship: FullThrustShip, gun: System) -> tuple[str, ...]:
    """A turret begins a battle facing ahead, or as near that as it can."""
    arcs = arcs_covered(gun, ft_ship.design.edition)
    if not is_jammed(ft_ship, gun):
        return arcs
    facing = ft_ship.setting(turret_of(gun)) or next((arc for arc in ("F", "FP", "FS", "AP", "AS") if arc in arcs), AFT)
    return tuple(arc for arc in arcs if arc == facing)
