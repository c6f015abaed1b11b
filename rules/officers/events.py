"""What happens to officers."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.officers.cultures import Character
from rules.officers.deeds import Deed
from rules.officers.medals import Counted, DeedCounts

PointsSource = Literal["pool", "last-of-pool", "umpire"]
PromotionPosting = Literal["keeps-command", "awaits-ship", "headquarters"]


class ActionPaid(Frozen):
    officer: Ref
    action: str
    price: int
    left: int
    allowance: int


class Gain(Frozen):
    officer: Ref
    gained: int
    points: int
    level: int


class PointsGained(Event):
    kind: Literal["points-gained"] = "points-gained"
    why: PointsSource
    left: int = 0
    """In the pool."""
    ship: Ref | None = None
    gains: tuple[Gain, ...]


class Promoted(Event):
    kind: Literal["promoted"] = "promoted"
    officer: Ref
    side: str
    rank: str
    posting: PromotionPosting | None = None
    headquarters: str = ""
    trait: str = ""


class PromotionRolled(Event):
    kind: Literal["promotion-rolled"] = "promotion-rolled"
    officer: Ref
    level: int
    die: int
    need: int
    points_needed: int | None = None
    """What a Captain needs, for a Commander who has fewer."""

    @property
    def chance_lost(self) -> bool:
        return self.die >= self.need and self.points_needed is not None


class AssassinationRolled(Event):
    kind: Literal["assassination-rolled"] = "assassination-rolled"
    victim: Ref
    assassin: str
    die: int
    need: int


class AdmiralRefused(Event):
    kind: Literal["admiral-refused"] = "admiral-refused"
    officer: Ref
    rank: str
    last: bool
    """The next offer cannot be refused."""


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
    what: Literal["casualties", "pods"]
    wounds: tuple[Wound, ...]


class Died(Event):
    kind: Literal["died"] = "died"
    officer: Ref
    cause: Deed
    side: str
    points: int
    joined_week: int
    farewell: str
    character: Character = Character()
    deeds: DeedCounts = DeedCounts()
    """Those that the event's readers may know of."""

    def refs(self) -> set[Ref]:
        return {self.officer}


class MedalWon(Event):
    kind: Literal["medal-won"] = "medal-won"
    medal: str
    deed: Counted
    officers: tuple[Ref, ...]
