"""What damage, events and a coming jump keep a ship from doing."""

from collections.abc import Mapping

from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.alert_status import title
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.ship import CLOAK, Alert, FullThrustShip
from rules.fullthrust.table.movement import Movement
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.towing import towed_by
from rules.fullthrust.table.vector_movement import VectorMovement

_NO_FIRE = ("fire-control-failure", "bridge-hit", "sabotage", "nova-cannon", "wave-gun")
_SHUT = ("bridge", CLOAK, "reflex-field")
_NO_HELM = ("thruster-control-failure", "bridge", "nova-cannon")
_NO_TURN = ("bridge-hit", "sabotage")
_UNRULY = ("mutiny", "paranoia", "yellow-streak")
_JUMPING = "it is making a jump"
_TOWED = "it is in a tow"


def _first(ft_ship: FullThrustShip, ids: tuple[str, ...]) -> str | None:
    """The name of the first of these effects that holds."""
    return next((effect.text.partition(":")[0] for id in ids for effect in ft_ship.active(id)), None)


def event_in_control(ft_ship: FullThrustShip) -> str | None:
    """The event, if any, that steers the ship in its captain's place."""
    return next((id for id in _UNRULY if ft_ship.active(id)), None)


def only_returns_fire(ft_ship: FullThrustShip) -> str | None:
    return _first(ft_ship, ("mutiny", "yellow-streak"))


def why_no_launch(campaign: Campaign, ship: Ship) -> str | None:
    """What keeps fighters aboard, or out."""
    return _why_shut(campaign, ship) or campaign.get(FullThrustShip, ship.id).stopped("launches")


def _why_shut(campaign: Campaign, ship: Ship) -> str | None:
    ft_ship, position = campaign.get(FullThrustShip, ship.id), campaign.get(Position, ship.id)
    if position.jumps_on or position.towed_by:
        return _JUMPING if position.jumps_on else _TOWED
    if ft_ship.alert is not Alert.RED:
        return f"it is at {title(ft_ship.alert)}"
    return _first(ft_ship, _SHUT)


def why_no_weapons(campaign: Campaign, ship: Ship) -> str | None:
    ft_ship = campaign.get(FullThrustShip, ship.id)
    return _why_shut(campaign, ship) or _first(ft_ship, _NO_FIRE) or ft_ship.stopped("weapons")


def why_no_fire(campaign: Campaign, ship: Ship) -> str | None:
    ft_ship = campaign.get(FullThrustShip, ship.id)
    blind = not ft_ship.working("fire-control") and all(system.spec.needs_fire_control for system in ft_ship.working())
    return why_no_weapons(campaign, ship) or ("it has no working fire control" if blind else None)


def why_no_defence(campaign: Campaign, ship: Ship) -> str | None:
    ft_ship = campaign.get(FullThrustShip, ship.id)
    if ft_ship.alert in (Alert.WHITE, Alert.GREEN) or campaign.get(Position, ship.id).towed_by:
        return why_no_launch(campaign, ship)
    return _first(ft_ship, (*_SHUT, "virus-attack", "nova-cannon", "wave-gun")) or ft_ship.stopped("point-defence")


def move_limits(campaign: Campaign, ship: Ship) -> Movement:
    """A tug's thrust is cut in proportion to the mass that it tows."""
    ft_ship, position = campaign.get(FullThrustShip, ship.id), campaign.get(Position, ship.id)
    mass = ship.mass + sum(load.mass for load in towed_by(campaign, ship))
    thrust = ft_ship.thrust * ship.mass // mass
    held = {
        _JUMPING: position.jumps_on,
        _TOWED: position.towed_by,
        "it is on the ground": position.surface,
        f"it is at {title(Alert.WHITE)}": ft_ship.alert is Alert.WHITE,
    }
    distracted = _first(ft_ship, ("computer-down",)) if position.fired else None
    sluggish = ft_ship.design.edition is Edition.FLEET_BOOK and ft_ship.drive_thrust == ft_ship.turn_limit == 1
    straight = {
        "it is in orbit": position.orbit,
        "with thrust 1 it cannot turn twice running": sluggish and position.turned and not position.vector,
    }
    turning = ft_ship.turn_limit if mass == ship.mass else min(thrust, ft_ship.design.turning(thrust))
    if position.movement is VectorMovement and not ft_ship.active("helmsman"):
        turning -= _rounded_up(ft_ship, thrust if mass > ship.mass else None)
    return position.movement(
        velocity=position.velocity,
        thrust=thrust,
        turn_limit=max(0, turning),
        locked=_holding(held) or _first(ft_ship, _NO_HELM) or ft_ship.stopped("helm") or distracted,
        course_locked=_first(ft_ship, _NO_TURN) or _holding(straight),
    )


def _rounded_up(ft_ship: FullThrustShip, towing: int | None) -> int:
    """1 if its turning share is half of an odd rating rounded up, since thrusters always round down."""
    extra = len(ft_ship.active("tune-engines") + ft_ship.active("emergency-thrust"))
    rating = max(0, ft_ship.thrust - extra) if towing is None else towing
    return 0 if ft_ship.design.advanced_drive else ft_ship.design.turning(rating) - rating // 2


def _holding(causes: Mapping[str, object]) -> str | None:
    return next((cause for cause, holds in causes.items() if holds), None)
