"""What damage, events and a coming jump keep a ship from doing."""

from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.referee.movement import Helm
from rules.fullthrust.referee.theatre import Position
from rules.fullthrust.systems import Edition
from rules.fullthrust.vessel import Vessel

_NO_FIRE = ("fire-control-failure", "bridge-hit", "sabotage", "bridge")
_NO_HELM = ("thruster-control-failure", "bridge")
_NO_TURN = ("bridge-hit", "sabotage")
_UNRULY = ("mutiny", "paranoia", "yellow-streak")
_JUMPING = "it is making a jump"


def _first(vessel: Vessel, ids: tuple[str, ...]) -> str | None:
    """The name of the first of these effects that holds."""
    return next((effect.text.partition(":")[0] for id in ids for effect in vessel.active(id)), None)


def unruly(vessel: Vessel) -> str | None:
    """The event, if any, that steers the ship in its captain's place."""
    return next((id for id in _UNRULY if vessel.active(id)), None)


def only_returns_fire(vessel: Vessel) -> str | None:
    return _first(vessel, ("mutiny", "yellow-streak"))


def why_no_fire(campaign: Campaign, ship: Ship) -> str | None:
    vessel = campaign.get(Vessel, ship.id)
    if campaign.get(Position, ship.id).jumps_on:
        return _JUMPING
    return _first(vessel, _NO_FIRE) or (None if vessel.working("fire-control") else "it has no working fire control")


def helm_of(campaign: Campaign, ship: Ship) -> Helm:
    vessel, position = campaign.get(Vessel, ship.id), campaign.get(Position, ship.id)
    distracted = _first(vessel, ("computer-down",)) if position.fired else None
    sluggish = vessel.design.edition is Edition.FLEET_BOOK and vessel.drive_thrust == vessel.turn_limit == 1
    return Helm(
        velocity=position.velocity,
        thrust=vessel.thrust,
        turn_limit=vessel.turn_limit,
        locked=_JUMPING if position.jumps_on else _first(vessel, _NO_HELM) or distracted,
        course_locked=_first(vessel, _NO_TURN)
        or ("with thrust 1 it cannot turn twice running" if sluggish and position.turned else None),
    )
