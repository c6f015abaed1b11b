"""What an umpire rules."""

from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event, Ref
from rules.core.model import Subkind


class OptionChanged(Event):
    kind: Literal["option-set"] = "option-set"
    name: str
    value: str


class Peeked(Event):
    kind: Literal["peeked"] = "peeked"
    umpire: str
    side: str


class OfficerCreated(Event):
    kind: Literal["officer-created"] = "officer-created"
    officer: Ref
    side: str
    fields: tuple[str, ...]
    points: int
    level: int


class OfficerDemoted(Event):
    kind: Literal["officer-demoted"] = "officer-demoted"
    officer: Ref
    rank: str
    to_reserve: bool


class OfficerFreed(Event):
    kind: Literal["officer-freed"] = "officer-freed"
    officer: Ref


class Corrected(Event):
    kind: Literal["corrected"] = "corrected"
    subject: Ref
    field: str
    reads: str | None
    """The value as a sheet shows it. None is a sealed one."""
    old: str | None = None
    new: str | None = None


class SideCorrected(Event):
    kind: Literal["side-corrected"] = "side-corrected"
    side: str
    field: str
    value: str | None
    """None is a sealed one."""
    old: str | None = None


class SupplyCorrected(Event):
    kind: Literal["supply-corrected"] = "supply-corrected"
    side: str
    old: int
    new: int


class SealedOrdersUndone(Event):
    kind: Literal["sealed-orders-undone"] = "sealed-orders-undone"
    mentions: tuple[int, ...]


class EncounterDelayed(Event):
    kind: Literal["encounter-delayed"] = "encounter-delayed"
    system: str
    lane_to: str | None
    at: AwareDatetime


class UndoneOrdersDismissed(Event):
    kind: Literal["undone-orders-dismissed"] = "undone-orders-dismissed"


class OrderUndone(Event):
    """An item of `/todo`, which is never posted."""

    kind: Literal["order-undone"] = "order-undone"
    author: str
    receipt: Subkind[Event] | None
    typed: str
    """For an order that had no receipt."""
    last: bool


class UndoRequested(Event):
    kind: Literal["undo-requested"] = "undo-requested"
    player: str
    battle: str
