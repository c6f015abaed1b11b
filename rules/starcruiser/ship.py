"""A ship built to a Star Cruiser design."""

from typing import ClassVar, Literal, Self

from pydantic import Field

from rules.battle.unseen_repairs import UnseenRepairs
from rules.core.english import signed
from rules.core.model import Frozen, Record
from rules.starcruiser import crew_quality
from rules.starcruiser.crew_quality import BEST_CQ, WORST_CQ, Breach, Limits
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.sensors.signature import signature

BEST_RATING = 3


class Performance(Frozen):
    """All that a ship can do at one crew quality."""

    cq: int
    limits: Limits
    active: int
    passive: int
    signature: int


def performance(design: StarCruiserDesign, cq: int, breach: Breach = "none") -> Performance:
    return Performance(
        cq=cq,
        limits=crew_quality.limits(design.ma, cq, breach),
        active=crew_quality.sensor_range(design.active, cq),
        passive=crew_quality.sensor_range(design.passive, cq),
        signature=signature(design.signature, cq),
    )


class Hull(Frozen):
    left: int
    full: int
    breach: Breach

    @property
    def shown(self) -> str:
        breach = f", {self.breach} breach" if self.breach != "none" and self.left else ""
        return f"Hull {self.left}/{self.full}{breach}"


class WakingRoll(Frozen):
    turn: int
    stimulus: str | None
    die: int
    sides: int
    need: int
    cq: int
    """After it."""


class StarCruiserShip(Record):
    """The id is the ship's."""

    kind: Literal["cruiser"] = "cruiser"
    may_be_unseen: ClassVar[bool] = True
    design: StarCruiserDesign
    cq: int = Field(ge=WORST_CQ, le=BEST_CQ)
    damage: int = Field(0, ge=0)
    stirred: bool = False
    """Whether anything has yet roused its Kafers, who from then on roll every turn."""
    rolled_this_turn: bool = False
    rolls: tuple[WakingRoll, ...] = ()
    """Its Kafers' in this refereed battle."""
    squadron: str | None = None
    rating: int = Field(1, ge=1, le=BEST_RATING)
    """Of its captain, as a squadron's commander."""
    fleet_rating: int = Field(0, ge=0, le=BEST_RATING)
    """Of a fleet commander aboard."""
    kept_by: int | None = None
    """In a refereed battle, its side. A crew that woke would tell the enemy that they had been seen."""
    prepared: tuple[str, ...] = ()
    """Its officers' preparations for this battle."""
    masked: bool = False
    """This is the enemy's copy, whose crew quality is only the design's."""
    unseen: UnseenRepairs | None = None

    def shown_to(self, side: int | None) -> Self:
        if self.unseen and self.unseen.side != side:
            return self.replace(damage=self.unseen.damage_known(self.damage, self.design.hull), unseen=None)
        if self.kept_by in (None, side):
            return self
        return self.replace(cq=self.design.cq, stirred=False, rolls=(), masked=True)

    @property
    def hull_left(self) -> int:
        return self.design.hull - self.damage

    @property
    def breach(self) -> Breach:
        return self.design.breach(self.damage)

    @property
    def now(self) -> Performance:
        design = self.design.replace(ma=self.design.ma + 1) if "tune-engines" in self.prepared else self.design
        return performance(design, self.cq, self.breach)

    @property
    def hull(self) -> Hull:
        return Hull(left=self.hull_left, full=self.design.hull, breach=self.breach)

    @property
    def condition(self) -> str:
        return f"{self.hull.shown}, CQ {'unknown' if self.masked else signed(self.cq)}"
