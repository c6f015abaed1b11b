"""What is done with ships and officers between battles."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.ships import WeeklyOrder


class ShipScrapped(Event):
    kind: Literal["ship-scrapped"] = "ship-scrapped"
    ship: Ref
    why_no_refund: Literal["fought", "season"] | None = None
    refund: int | None = None
    """None if it could not be spent."""
    leaving: int = 0
    """How many officers go with it."""


class Renamed(Event):
    kind: Literal["renamed"] = "renamed"
    old: str
    subject: Ref


class WeeklyOrderGiven(Event):
    kind: Literal["weekly-order-given"] = "weekly-order-given"
    ships: tuple[Ref, ...]
    order: WeeklyOrder
    in_battle: int
    """How many more were named, and took no order."""


class OwnersShipUsed(Event):
    """For a ship's owner, when someone else gave the command."""

    kind: Literal["owners-ship-used"] = "owners-ship-used"
    by: str
    ship: Ref
    what: Literal["scrap", "share"] | WeeklyOrder
    points: int = 0


class OfficerPosted(Event):
    kind: Literal["officer-posted"] = "officer-posted"
    officer: Ref
    ship: Ref
    post: str | None
    """Its title in the side's culture. None is a passenger."""
    temporary: bool
    relieved: str | None = None
    relieved_stays_as: str | None = None
    made_room: str | None = None
    """Who left for the reserve, since the berths were full."""
    from_sickbay: bool = False


class OfficerMoved(Event):
    kind: Literal["officer-moved"] = "officer-moved"
    officer: Ref
    to: Literal["duty", "reserve"]


class ShoreTrainingBegun(Event):
    kind: Literal["shore-training-begun"] = "shore-training-begun"
    officer: Ref
    will_return: bool


class OfficerRetired(Event):
    kind: Literal["officer-retired"] = "officer-retired"
    officer: Ref
    points: int


class OfficerAwarded(Event):
    """All that other sides learn, when the officer's total is sealed."""

    kind: Literal["officer-awarded"] = "officer-awarded"
    officer: Ref
    points: int


class VictoryPointsAwarded(Event):
    kind: Literal["victory-points-awarded"] = "victory-points-awarded"
    ship: Ref
    side: str
    points: int
    total: int
    pool: int | None
    """None if it has none, or it is sealed."""
