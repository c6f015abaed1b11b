"""Who commands which ships, who is Ready, and intents that end."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen


class CommandHandedOver(Event):
    kind: Literal["command-handed-over"] = "command-handed-over"
    player: str
    ships: tuple[str, ...]


class CommandResumed(Event):
    kind: Literal["command-resumed"] = "command-resumed"
    player: str
    battle: str


class ComputerStoodIn(Event):
    kind: Literal["computer-stood-in"] = "computer-stood-in"
    player: str
    why: Literal["no-orders", "away"]
    ships: tuple[str, ...]
    teammate: str | None = None
    """Who commands the ships after this call."""
    mentions: tuple[int, ...] = ()


class OrderedByAnother(Event):
    kind: Literal["ordered-by-another"] = "ordered-by-another"
    by: str
    ship: Ref
    turn: int


class IntentEnded(Event):
    kind: Literal["intent-ended"] = "intent-ended"
    ship: Ref
    cause: str
    """The refusal that the intent would now get."""


class CallProgress(Frozen):
    waiting_for: tuple[str, ...]
    paused: bool = False


class SaidReady(Event):
    kind: Literal["said-ready"] = "said-ready"
    turn: int
    progress: CallProgress


class Readiness(Frozen):
    """How a command that gave orders left its author."""

    state: Literal["ready", "not-ready", "faults", "warned", "not-called"]
    was_ready: bool = False
    warnings: tuple[str, ...] = ()
    progress: CallProgress | None = None


class LinesPassedOver(Event):
    kind: Literal["lines-passed-over"] = "lines-passed-over"
    lines: tuple[str, ...]


class OtherOrdersDropped(Event):
    """An umpire changed part of a ship's orders, and the rest would not go with it."""

    kind: Literal["other-orders-dropped"] = "other-orders-dropped"
    ship: Ref
