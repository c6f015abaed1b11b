"""The detection, to-hit and damage tables. The published game's are commercial, so an umpire may load their own."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.core import data
from rules.core.files.decoding import Name, UserFileModel, Word, read_as
from rules.core.model import Record
from rules.core.state import Campaign

Location = Literal["hull", "fixture", "power", "critical"]
KEYS = ("detection", "tohit", "damage")


class _Row(UserFileModel):
    low: int = Field(ge=-999, le=999)
    high: int = Field(ge=-999, le=999)

    @model_validator(mode="after")
    def _runs_upwards(self) -> Self:
        if self.low > self.high:
            raise ValueError(f"runs backwards, from {self.low} to {self.high}")
        return self


class _Detection(_Row):
    """By signature: the range at which it is seen, as a percentage of the sensor's value."""

    reach: int = Field(ge=0, le=1000)


class _ToHit(_Row):
    """By the sum of the modifiers: the lowest die that hits."""

    need: int = Field(ge=1, le=101)


class _Damage(_Row):
    location: Annotated[Location, Word]


R = TypeVar("R", bound=_Row)


def _row_for(rows: Sequence[R], value: int) -> R:
    """Beyond either end of a table, the end row holds."""
    for row in rows:
        if row.low <= value <= row.high:
            return row
    return min(rows, key=lambda row: max(row.low - value, value - row.high))


def _require_unbroken(name: str, rows: Sequence[_Row]) -> None:
    for (one, lower), (other, upper) in pairwise(sorted(enumerate(rows, 1), key=lambda row: row[1].low)):
        place = f"{name} rows {one} and {other}"
        if upper.low <= lower.high:
            raise ValueError(f"has an overlap: {place} both hold {upper.low}")
        if upper.low > lower.high + 1:
            raise ValueError(f"has a gap between {place}: nothing holds {lower.high + 1}")


class Tables(UserFileModel):
    name: Name = "The umpire's tables"
    die: int = Field(10, ge=2, le=100)
    repair: int = Field(7, ge=1, le=101)
    detection: tuple[_Detection, ...] = Field(min_length=1, max_length=100)
    to_hit: tuple[_ToHit, ...] = Field(alias="to-hit", min_length=1, max_length=100)
    damage: tuple[_Damage, ...] = Field(min_length=1, max_length=100)

    @model_validator(mode="after")
    def _has_a_row_for_everything(self) -> Self:
        for name, rows in (("detection", self.detection), ("to-hit", self.to_hit), ("damage", self.damage)):
            _require_unbroken(name, rows)
        low, high = min(row.low for row in self.damage), max(row.high for row in self.damage)
        if (low, high) != (1, self.die):
            raise ValueError(f"has damage rows from {low} to {high}, and a d{self.die} needs 1 to {self.die}")
        return self

    def reach(self, sensor: int, signature: int) -> int:
        """Halves go up."""
        return (sensor * _row_for(self.detection, signature).reach + 50) // 100

    def furthest(self, sensor: int) -> int:
        """The reach for whichever signature is seen best."""
        return (sensor * max(row.reach for row in self.detection) + 50) // 100

    def need(self, modifier: int) -> int:
        return _row_for(self.to_hit, modifier).need

    def location(self, die: int) -> Location:
        return _row_for(self.damage, die).location


class LoadedTables(Record):
    """The latest is in force."""

    kind: Literal["cruiser-tables"] = "cruiser-tables"
    lasts: ClassVar[bool] = True
    tables: Tables


def read_tables(document: Any) -> Tables:
    return read_as(Tables, document, "In the Star Cruiser tables")


@cache
def _our_own() -> Tables:
    return read_tables(data.table("cruiser-tables"))


def tables_of(campaign: Campaign) -> Tables:
    loaded = campaign.all(LoadedTables)
    return loaded[-1].tables if loaded else _our_own()
