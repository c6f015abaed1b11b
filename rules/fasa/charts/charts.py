"""Firing charts and damage tables. The published game's are commercial, so an umpire loads them over our own."""

import re
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.core import data
from rules.core.english import listed
from rules.core.files.decoding import Name, UserFileModel, key, read_as
from rules.core.model import Frozen, Record
from rules.core.names import fold, quoted, repeated, slug
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.fasa.arcs import SIDES

Location = Literal["shield", "beam", "missile", "warp", "impulse", "superstructure", "sensors", "bridge", "engineering"]
Grid = Literal["shield-grid", "weapon-grid", "manoeuvre-grid"]
Effect = Literal[Grid, "warp", "impulse", "superstructure"]
FACES = 10
LONGEST_RANGE = 99
LARGEST_SHIP = 9999
MOST_PLASMA = 200
MOST_STRESS = 99
SYNONYMS = {
    "shield-generator": "shield",
    "shields": "shield",
    "beam-weapon": "beam",
    "missile-weapon": "missile",
    "torpedo": "missile",
    "engine": "warp",
    "warp-engine": "warp",
    "impulse-engine": "impulse",
    "ss": "superstructure",
    "sensor": "sensors",
    "maneuver-grid": "manoeuvre-grid",
}


def _letter(text: Any) -> str:
    if not re.fullmatch(r"[a-z]", fold(str(text))):
        raise ValueError(f"should be one letter, not {quoted(str(text))}")
    return fold(str(text)).upper()


def _one_of(words: tuple[str, ...], typed: str) -> str:
    if (word := SYNONYMS.get(slug(typed), slug(typed))) not in words:
        raise ValueError(f"should be {listed(words, 'or')}, not {quoted(typed)}")
    return word


class Damage(Frozen):
    """One entry of a location table, written as `warp half` or `bridge casualties`."""

    location: Location
    half: bool = False
    casualties: bool = False

    @model_validator(mode="before")
    @classmethod
    def _read(cls, entry: Any) -> Any:
        return entry if isinstance(entry, dict | Damage) else cls.parts_of(str(entry))

    @staticmethod
    def parts_of(entry: str) -> dict[str, Any]:
        """A printed table's `(1/2)` and `(C)` will do for the two words."""
        words = re.findall(r"\w+", re.sub(r"1[/\u2044]2", " half ", fold(entry)).replace("(c)", " casualties "))
        flags = {flag: flag in words for flag in ("half", "casualties")}
        return flags | {"location": _one_of(get_args(Location), " ".join(word for word in words if word not in flags))}


def effects_in(entry: Any) -> list[str]:
    if fold(str(entry)) in ("none", "no effect", "-"):
        return []
    words = entry if isinstance(entry, list | tuple) else re.split(r"\s*(?:[+,;]|\band\b)\s*", str(entry).strip())
    return [_one_of(get_args(Effect), str(word)) for word in words]


def need_in(cell: Any) -> Any:
    """The highest roll that succeeds, which a printed chart gives as `1-8`, or a dash for none."""
    if not isinstance(cell, str):
        return cell
    return 0 if fold(cell) in ("-", "--") else re.sub(r"^1 ?(?:-|to) ?(?=[0-9]{1,2}$)", "", fold(cell))


def _by_side(table: Any) -> Any:
    """One list serves for all six sides."""
    if isinstance(table, dict):
        if sorted(map(key, table)) != [str(side) for side in SIDES]:
            raise ValueError("needs a list for each of the sides 1 to 6, or one list for them all")
        return [table[side] for side in sorted(table, key=key)]
    nested = isinstance(table, list | tuple) and table and isinstance(table[0], list | tuple)
    return table if nested else [table] * len(SIDES)


def _once_each(table: Any) -> Any:
    if isinstance(table, dict) and (twice := repeated(map(fold, table))):
        raise ValueError(f"has {quoted(twice)} twice")
    return table


def _rising(bands: tuple[Any, ...]) -> tuple[Any, ...]:
    if len({band.up_to for band in bands}) < len(bands):
        raise ValueError("has two rows for one band")
    return tuple(sorted(bands, key=lambda band: band.up_to))


Letter = Annotated[str, BeforeValidator(_letter)]
_Need = Annotated[int, Field(ge=0, le=FACES), BeforeValidator(need_in)]
_Stress = Annotated[int, Field(ge=0, le=MOST_STRESS)]
_ByRange = Field(min_length=1, max_length=LONGEST_RANGE)
_ByFace = Field(min_length=FACES, max_length=FACES)
_BySide = Annotated[
    tuple[Annotated[tuple[Damage, ...], _ByFace], ...], Field(min_length=6, max_length=6), BeforeValidator(_by_side)
]
_Effects = Annotated[tuple[Effect, ...], BeforeValidator(effects_in)]
_Once = BeforeValidator(_once_each)


class _CloakBand(UserFileModel):
    up_to: int = Field(ge=1, le=LONGEST_RANGE)
    moving: _Need
    still: _Need


class _SizeBand(UserFileModel):
    up_to: int = Field(ge=1, le=LARGEST_SHIP)
    percent: float = Field(ge=0, le=100)


class Charts(UserFileModel):
    """A file may hold any of the tables. What it leaves out stays as it was."""

    name: Name = "The umpire's charts"
    firing: Annotated[dict[Letter, Annotated[tuple[_Need, ...], _ByRange]], _Once] = Field(default_factory=dict)
    location: Annotated[dict[Letter, _BySide], _Once] = Field(default_factory=dict)
    engineering: Annotated[tuple[_Effects, ...], _ByFace] | None = None
    plasma: Annotated[
        dict[Name, Annotated[tuple[Annotated[int, Field(ge=0, le=MOST_PLASMA)], ...], _ByRange]], _Once
    ] = Field(default_factory=dict, max_length=50)
    cloak: Annotated[tuple[_CloakBand, ...], AfterValidator(_rising)] = Field((), max_length=LONGEST_RANGE)
    repair: tuple[_Need, ...] = Field((), max_length=FACES)
    casualties: Annotated[tuple[_SizeBand, ...], AfterValidator(_rising)] = Field((), max_length=50)
    stress: Annotated[dict[Letter, Annotated[tuple[_Stress, ...], _ByRange]], _Once] = Field(default_factory=dict)

    def over(self, older: Self) -> Self:
        plasma = {name: row for name, row in older.plasma.items() if fold(name) not in map(fold, self.plasma)}
        whole = {name: getattr(self, name) or getattr(older, name) for name in type(self).model_fields}
        merged = {name: getattr(older, name) | getattr(self, name) for name in ("firing", "location", "stress")}
        return self.model_copy(update=whole | merged | {"plasma": plasma | self.plasma})

    def firing_chart(self, letter: str) -> tuple[int, ...]:
        if letter not in self.firing:
            raise _missing(f"firing chart {letter}", sorted(self.firing))
        return self.firing[letter]

    def locations(self, letter: str, side: int) -> tuple[Damage, ...]:
        if letter not in self.location:
            raise _missing(f"damage chart {letter}", sorted(self.location))
        return self.location[letter][side - 1]

    def plasma_damage(self, table: str, distance: int) -> int:
        row = next((row for name, row in self.plasma.items() if fold(name) == fold(table)), None)
        if row is None:
            raise _missing(f"plasma table {table}", list(self.plasma))
        return row[distance - 1] if distance <= len(row) else 0

    def stress_damage(self, letter: str, speed: int) -> int:
        """By the movement points of the turn, from 1. A chart's last entry serves for any more."""
        if letter not in self.stress:
            raise _missing(f"stress chart {letter}", sorted(self.stress))
        return self.stress[letter][: max(1, speed)][-1]

    def repair_need(self, boxes: int) -> int:
        return self.repair[boxes - 1] if boxes <= len(self.repair) else 0

    def casualties_a_point(self, superstructure: int) -> float:
        return next((band for band in self.casualties if superstructure <= band.up_to), self.casualties[-1]).percent


def _missing(what: str, known: list[str]) -> Refusal:
    return Refusal(f"There is no {what} here, only {listed(known)}. The umpire can add it with `/umpire load`.")


TABLES = tuple(name for name in Charts.model_fields if name != "name")


class LoadedCharts(Record):
    kind: Literal["fasa-charts"] = "fasa-charts"
    lasts: ClassVar[bool] = True
    charts: Charts


def read_charts(document: Any) -> Charts:
    return read_as(Charts, document, "In the FASA charts")


@cache
def _our_own() -> Charts:
    return read_charts(data.table("fasa-charts"))


def charts_of(campaign: Campaign) -> Charts:
    return campaign.cached(_with_those_loaded) if campaign.all(LoadedCharts) else _our_own()


def _with_those_loaded(campaign: Campaign) -> Charts:
    charts = _our_own()
    for loaded in campaign.all(LoadedCharts):
        charts = loaded.charts.over(charts)
    return charts
