"""What would come of an order, as far as its author can know."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class MoveEnd:
    at: tuple[float, float]
    """In the game's own units: MU, or a hex."""
    course: int
    velocity: int


@dataclass(frozen=True)
class Preview:
    illegal: str | None = None
    """Why the order would be refused. The other fields are then empty."""
    warnings: tuple[str, ...] = ()
    """How it would crash the ship or take it off the table."""
    end: MoveEnd | None = None
    """None if the ship does not move by its own order."""
    damage: Mapping[int, float] = field(default_factory=dict)
    """The damage expected of its fire, by the target's id."""
