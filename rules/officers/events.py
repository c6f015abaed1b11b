"""What happens to officers."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen


class ActionPaid(Frozen):
    officer: Ref
    action: str
    price: int
    left: int
    allowance: int


class ActionTaken(Event):
    kind: Literal["action-taken"] = "action-taken"
    ship: Ref
    paid: ActionPaid
    result: str
    about: tuple[Ref, ...] = ()


class Gain(Frozen):
    officer: Ref
    gained: int
    points: int
    level: int


class PointsGained(Event):
    kind: Literal["points-gained"] = "points-gained"
    why: str
    ship: Ref | None = None
    gains: tuple[Gain, ...]


class Promoted(Event):
    kind: Literal["promoted"] = "promoted"
    officer: Ref
    side: str
    rank: str
    posting: str = ""


class AdmiralOffered(Event):
    kind: Literal["admiral-offered"] = "admiral-offered"
    officer: Ref
    rank: str
    refusals: int
    mentions: tuple[int, ...]


class Wound(Frozen):
    officer: Ref
    die: int
    need: int
    result: Literal["unhurt", "injured", "dying", "escaped", "lost"]


class WoundsRolled(Event):
    kind: Literal["wounds-rolled"] = "wounds-rolled"
    ship: Ref
    what: Literal["Casualties", "Escape pods"]
    wounds: tuple[Wound, ...]


class Died(Event):
    kind: Literal["died"] = "died"
    officer: Ref
    cause: str
    side: str
    points: int
    joined_week: int
    farewell: str
