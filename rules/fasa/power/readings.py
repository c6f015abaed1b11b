"""A ship's power as its own side sees it in a picture."""

from typing import Literal

from rules.core.model import Frozen, Tagged
from rules.fasa.movement.geometry import sight
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import ALLOCATION
from rules.fasa.power import allocation
from rules.fasa.power.state import Allocation, Arming, Power
from rules.fasa.shields import raised_by
from rules.fasa.ship import FasaShip, Six


class Readings(Frozen):
    """What only a ship's own side sees. While power is being allocated, it is the ship as it would begin the turn."""

    turn: int
    plan: Allocation
    shields: Six
    primary: int | None
    armed: tuple[Arming, ...]
    """What each weapon would fire with next."""
    locked: tuple[str, ...] = ()
    threatened: tuple[int, ...] = ()
    """The sides that will face the enemy."""


class PowerPicture(Tagged):
    kind: Literal["fasa-power-picture"] = "fasa-power-picture"
    fasa_ship: FasaShip
    readings: Readings


def power_picture(forecast: TurnForecast, plan: Allocation) -> PowerPicture:
    """`plan` is the next allocation."""
    fasa_ship, phases, threat = forecast.fasa_ship, forecast.phases, forecast.threat
    power = forecast.view.get(Power, fasa_ship.id).replace(plan=forecast.plan)
    kept = allocation.kept_charges(forecast.view.options, fasa_ship, power) if phases.phase == ALLOCATION else ()
    facing = {side for pose in forecast.poses for side in sight(pose, threat.at).shields} if threat else set()
    readings = Readings(
        turn=phases.allocating_for,
        plan=plan,
        shields=raised_by(fasa_ship, plan),
        primary=plan.primary,
        armed=(*plan.weapons, *(held.next_shot for held in kept)),
        locked=tuple(tag for tag, turn in power.locked if turn == phases.allocating_for),
        threatened=tuple(sorted(facing)),
    )
    return PowerPicture(fasa_ship=fasa_ship, readings=readings)
