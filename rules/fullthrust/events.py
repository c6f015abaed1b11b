"""What happens to Full Thrust ships."""

from typing import Literal

from rules.cards.threshold_deck import Card
from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.fullthrust.ship import Pick
from rules.officers.events import ActionPaid


class DamageTaken(Event):
    kind: Literal["damage-taken"] = "damage-taken"
    ship: Ref
    by: Ref | None
    cause: str | None
    points: int
    on_armour: int
    condition: str
    rows: tuple[int, ...]
    """The rows that it filled, but for the last, which forces no check."""
    parties_lost: int
    splash: int = 0
    multiplied: int = 1


class SystemDie(Frozen):
    system: str
    die: int


class ThresholdRolled(Event):
    kind: Literal["threshold-rolled"] = "threshold-rolled"
    ship: Ref
    what: str
    need: int
    dice: tuple[SystemDie, ...]


class RowHit(Frozen):
    column: int
    system: str


class CardRead(Frozen):
    card: Card
    hits: tuple[RowHit | None, ...]
    """For each row, where reading stopped."""
    event: str | None = None
    """The event that it drew, unless that is one to keep."""


class CardsDrawn(Event):
    kind: Literal["cards-drawn"] = "cards-drawn"
    ship: Ref
    what: str
    cards: tuple[CardRead, ...]
    ftl_explosion: bool
    brief: bool = False
    """A turn's report has no room for each card's face."""


class SystemsLost(Event):
    kind: Literal["systems-lost"] = "systems-lost"
    ship: Ref
    systems: tuple[str, ...]
    picks: tuple[Pick, ...] = ()


class EventCardApplied(Event):
    """With no name, all that others learn of a card that is kept."""

    kind: Literal["event-befell"] = "event-befell"
    ship: Ref
    name: str | None
    text: str = ""
    duration: str = ""
    kept: bool = False


class Hailed(Event):
    kind: Literal["hailed"] = "hailed"
    ship: Ref
    target: Ref
    paid: ActionPaid
    rows: int
    die: int
    need: int
