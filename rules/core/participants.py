"""Who plays, on which side, and under what terms."""

from typing import ClassVar, Literal

from pydantic import AwareDatetime, Field

from rules.core.model import Frozen, Record
from rules.core.options import Options
from rules.core.schedule import Schedule


class Member(Frozen):
    """Someone on the server. `manages` is their Manage Server permission when they spoke."""

    id: int
    name: str
    manages: bool = False


WARDROOM = Member(id=0, name="Wardroom")
"""The author of what happens by itself, at a deadline."""


class CampaignInfo(Record):
    kind: Literal["charter"] = "charter"
    id: int = 0
    name: str
    umpires: tuple[Member, ...]
    options: Options = Field(default_factory=Options)
    schedule: Schedule
    week: int = 1
    week_due: AwareDatetime
    reminded: bool = False
    paused_at: AwareDatetime | None = None
    closed: bool = False

    def is_umpire(self, user: int) -> bool:
        return any(umpire.id == user for umpire in self.umpires)


class Side(Record):
    kind: Literal["side"] = "side"
    name: str
    culture: str
    umpires_own: bool = False
    commissioned: int = 0
    """Points of ships that came with new crews, against the side's allowance."""
    planets: int = 1
    victory_points: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Player(Record):
    """The id is the member's. One who has left keeps a record, so that leaving is no way to swap sides."""

    kind: Literal["player"] = "player"
    name: str
    side: int
    left: bool = False
    away_until: AwareDatetime | None = None
    officer: int | None = None
    """The one whom they have claimed as their own character."""


class Attendance(Record):
    """The id is the player's. Others learn of it only once a week is missed, since an action may be sealed."""

    kind: Literal["attendance"] = "attendance"
    undoable: ClassVar[bool] = False
    acted_week: int
    missed: int = 0
    """Weeks in a row in which something was asked of them, and they did nothing."""
    covered: bool = False
    """Whether the umpires have been told that the computer gives their side's fleet orders."""

    def seen_by(self, side: int | None) -> bool:
        return self.missed > 0


class IdCounter(Record):
    """The last id given out. Undo leaves it alone, so an old button never finds a new thing."""

    kind: Literal["serial"] = "serial"
    undoable: ClassVar[bool] = False
    id: int = 0
    last: int = 0
