"""What happens in a FASA battle."""

from typing import Literal

from rules.core.events import Event, Ref


class PhaseBegan(Event):
    kind: Literal["phase-began"] = "phase-began"
    battle: int
    name: str
    turn: int
    phase: int
    mentions: tuple[int, ...] = ()


class RolledUnder(Event):
    """A die that succeeds at its need or less."""

    kind: Literal["rolled-under"] = "rolled-under"
    ship: Ref
    what: str
    sides: int
    die: int
    need: int
    result: str


class Struck(Event):
    """Damage on one side of a ship. It says what the shield stopped, and never what the shield has left."""

    kind: Literal["struck"] = "struck"
    ship: Ref
    cause: str
    side: int
    points: int
    shield: int
    armour: int = 0
    dice: tuple[int, ...] = ()
    harm: str = ""


class Tally(Event):
    """Closes a report of fire."""

    kind: Literal["tally"] = "tally"
    ship: Ref
    hits: int
    shots: int
    condition: str
