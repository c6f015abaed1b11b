"""A Star Cruiser design, and reading one from a file."""

import re
from math import ceil
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core.files.decoding import Name, UserFileModel, Word, read_as
from rules.core.model import Frozen
from rules.core.names import fold
from rules.core.ships import Design
from rules.starcruiser.crew_quality import BEST_CQ, WORST_CQ, Breach
from rules.starcruiser.sectors import END_ON, SECTORS

GAME = "star-cruiser"
MOST_GUNS = 20
MOST_STATIONS = 12
MOST_BAYS = 24
MOST_DECOYS = 6

_Rating = Annotated[int, Field(ge=0, le=999)]
_Modifier = Annotated[int, Field(ge=-20, le=20)]

_HULL_FOR_ANOTHER_BERTH = (15, 25)


class Emissions(UserFileModel):
    """How anything on the map sees and is seen. Each pair is end on, then broadside."""

    ma: int = Field(ge=0, le=99)
    active: _Rating = 0
    passive: _Rating = 0
    signature: _Rating = 0
    unmasked: _Rating | None = None
    """The second radiated figure, which counts from astern."""
    reflected: tuple[_Rating, _Rating] = (0, 0)
    profile: tuple[_Modifier, _Modifier] = (0, 0)


def by_aspect(pair: tuple[int, int], sector: int) -> int:
    return pair[sector not in END_ON]


class Gun(UserFileModel):
    damage: int = Field(ge=1, le=20)
    accuracy: _Modifier = 0
    sectors: tuple[Annotated[int, Field(ge=1, le=8)], ...] = Field(SECTORS, min_length=1)


def _one_word(name: str) -> str:
    """So that it can stand in an order without quotes."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]{0,19}", name):
        raise ValueError("must be one word of up to 20 letters, digits and hyphens, beginning with a letter")
    return name


class Ordnance(Emissions):
    """A type of missile or drone, and how many are carried. One without shots is a drone."""

    name: Annotated[str, AfterValidator(_one_word)]
    count: int = Field(ge=1, le=999)
    shots: int = Field(0, ge=0, le=20)
    damage: int = Field(1, ge=1, le=20)
    accuracy: _Modifier = 0

    @property
    def sort(self) -> Literal["missile", "drone"]:
        return "missile" if self.shots else "drone"


class _Fittings(Frozen):
    sort: Literal["ship", "fighter"] = "ship"
    unmasked: int | None = None
    reflected: tuple[int, int] = (0, 0)
    profile: tuple[int, int] = (0, 0)
    stations: int = 0
    armour: int = 0
    screens: int = 0
    targeting: int = 0
    minor: int | None = None
    major: int | None = None
    alone: bool = False
    bays: int = 0
    decoys: int = 0
    gun: tuple[Gun, ...] = ()
    ordnance: tuple[Ordnance, ...] = ()


class StarCruiserDesign(Design, _Fittings):
    kind: Literal["star-cruiser-design"] = "star-cruiser-design"
    game: ClassVar[str] = GAME
    kafer: bool
    cq: int
    ma: int
    active: int
    passive: int
    signature: int
    hull: int

    @property
    def berths(self) -> int:
        return 0 if self.sort == "fighter" else 3 + sum(self.hull >= least for least in _HULL_FOR_ANOTHER_BERTH)

    @property
    def breached_at(self) -> tuple[int, int]:
        """The damage of a minor breach and of a major one: unless given, a quarter and a half of the hull."""
        return self.minor or ceil(self.hull / 4), self.major or ceil(self.hull / 2)

    def breach(self, damage: int) -> Breach:
        minor, major = self.breached_at
        return "major" if damage >= major else "minor" if damage >= minor else "none"

    @property
    def guns(self) -> dict[str, Gun]:
        return {f"L{n}": gun for n, gun in enumerate(self.gun, 1)}

    def carried(self, name: str) -> Ordnance:
        return next(ordnance for ordnance in self.ordnance if ordnance.name == name)


class _StarCruiserDesignFile(Emissions):
    name: Name
    game: str
    sort: Annotated[Literal["ship", "fighter"], Word] = "ship"
    kafer: bool = False
    cq: int | None = Field(None, ge=WORST_CQ, le=BEST_CQ)
    hull: int = Field(ge=1, le=9999)
    minor: int | None = Field(None, ge=1)
    major: int | None = Field(None, ge=1)
    points: int = Field(0, ge=0, le=100_000)
    stations: int = Field(0, ge=0, le=MOST_STATIONS)
    armour: int = Field(0, ge=0, le=99)
    screens: int = Field(0, ge=0, le=20)
    targeting: _Modifier = 0
    alone: bool = False
    bays: int = Field(0, ge=0, le=MOST_BAYS)
    decoys: int = Field(0, ge=0, le=MOST_DECOYS)
    gun: tuple[Gun, ...] = Field((), max_length=MOST_GUNS)
    ordnance: tuple[Ordnance, ...] = Field((), max_length=8)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if len({fold(ordnance.name) for ordnance in self.ordnance}) < len(self.ordnance):
            raise ValueError("has two types of ordnance with one name")
        if self.ordnance and not self.stations:
            raise ValueError("carries ordnance, so it needs at least one of `stations` to fly it")
        if self.bays and self.sort == "fighter":
            raise ValueError("is a fighter, so it cannot have `bays`")
        if not (self.minor or 1) <= (self.major or ceil(self.hull / 2)) <= self.hull:
            raise ValueError("needs `minor` no more than `major`, and `major` no more than `hull`")
        return self


def read_design(document: Any, place: str) -> StarCruiserDesign:
    written = read_as(_StarCruiserDesignFile, document, place)
    usual = WORST_CQ if written.kafer else 0
    return StarCruiserDesign(
        **written.model_dump(exclude={"game", "cq"}), cq=usual if written.cq is None else written.cq
    )
