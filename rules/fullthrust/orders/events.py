"""What the referee and the commands that give orders report."""

from typing import Literal

from rules.battle.maps.map_view import Point
from rules.core.events import Event
from rules.fullthrust.table.movement import Move


class UnknownSystems(Event):
    """Systems that take no orders, and only roll at thresholds."""

    kind: Literal["unknown-systems"] = "unknown-systems"
    names: tuple[str, ...]


class OrderOutcome(Event):
    """Where a saved order would leave its ship. It is part of a receipt."""

    kind: Literal["order-outcome"] = "order-outcome"
    what: Literal[
        "moves", "meets-orbit", "orbits", "lands", "stays", "takes-off", "towed", "jumps", "arrives-later", "no-helm"
    ] = "moves"
    at: Point = (0.0, 0.0)
    course: float = 0.0
    facing: int | None = None
    """Under vector movement."""
    velocity: int = 0
    planet: str = ""
    orbital_velocity: int = 0
    event: str = ""
    """The id of the event that has the helm."""
    move: Move | None = None
    """What an intent comes to."""
    warning: str | None = None
    fighters_wait: bool = False
