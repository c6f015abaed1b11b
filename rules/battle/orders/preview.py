"""What would come of an order, as far as its author can know."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.battle.control import COMPUTER
from rules.battle.orders.calls import CallForOrders
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View


@dataclass(frozen=True)
class MoveEnd:
    at: tuple[float, float]
    """In the game's own units: MU, or a hex."""
    course: float
    velocity: int
    facing: int | None = None
    """In a game where that may differ from the course."""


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


def _no_entropy(size: int) -> bytes:
    raise RuntimeError("a preview rolls no dice")


def trial_for(view: View, call: CallForOrders, ship: Ship) -> Draft:
    """A draft on which to try an order for a ship that the reader may give orders to. It is never kept."""
    if ship.side != view.side and not view.is_umpire:
        raise Refusal(f"{ship.name} belongs to {view.side_name(ship.side)}.")
    trial = Draft(view, COMPUTER, call.due, _no_entropy)
    trial.enter(call.battle)
    return trial
