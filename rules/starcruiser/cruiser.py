"""A Star Cruiser design, and a ship built to one."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from rules.core.files import Name, Typed, read_as
from rules.core.model import Frozen, Record
from rules.core.ships import Design
from rules.core.words import signed
from rules.starcruiser import crew
from rules.starcruiser.crew import BEST_CQ, WORST_CQ, Limits

GAME = "star-cruiser"


class CruiserDesign(Design):
    kind: Literal["star-cruiser-design"] = "star-cruiser-design"
    game: ClassVar[str] = GAME
    kafer: bool
    cq: int
    ma: int
    active: int
    passive: int
    signature: int
    hull: int


class _Written(Typed):
    name: Name
    game: str
    kafer: bool = False
    cq: int | None = Field(None, ge=WORST_CQ, le=BEST_CQ)
    ma: int = Field(ge=0, le=99)
    active: int = Field(0, ge=0, le=999)
    passive: int = Field(0, ge=0, le=999)
    signature: int = Field(0, ge=0, le=999)
    hull: int = Field(ge=1, le=9999)
    points: int = Field(0, ge=0, le=100_000)


def read_design(document: Any, place: str) -> CruiserDesign:
    written = read_as(_Written, document, place)
    usual = WORST_CQ if written.kafer else 0
    return CruiserDesign(**written.model_dump(exclude={"game", "cq"}), cq=usual if written.cq is None else written.cq)


class Performance(Frozen):
    """All that a ship can do at one crew quality."""

    cq: int
    limits: Limits
    active: int
    passive: int
    signature: int


def performance(design: CruiserDesign, cq: int) -> Performance:
    return Performance(
        cq=cq,
        limits=crew.limits(design.ma, cq),
        active=crew.sensor_range(design.active, cq),
        passive=crew.sensor_range(design.passive, cq),
        signature=crew.signature(design.signature, cq),
    )


class Cruiser(Record):
    """The id is the ship's."""

    kind: Literal["cruiser"] = "cruiser"
    design: CruiserDesign
    cq: int = Field(ge=WORST_CQ, le=BEST_CQ)
    damage: int = Field(0, ge=0)
    stirred: bool = False
    """Whether anything has yet roused its Kafers, who from then on roll every turn."""
    rolled_this_turn: bool = False

    @property
    def hull_left(self) -> int:
        return self.design.hull - self.damage

    @property
    def condition(self) -> str:
        return f"Hull {self.hull_left}/{self.design.hull}, CQ {signed(self.cq)}"
