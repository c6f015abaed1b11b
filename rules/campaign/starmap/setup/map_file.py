"""A star map as an umpire writes it, alone or as a scenario's `[map]`."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.campaign.starmap.map import Feature, StarSystem, routes_from
from rules.core.english import listed
from rules.core.files.decoding import Name, UserFileModel, Word, read_as
from rules.core.names import fold, nearest, quoted, repeated

MOST_SYSTEMS = 60
LONGEST_SYSTEM_NAME = 24
FEWEST_HOMES, MOST_HOMES = 2, 6
MOST_WEEKS = 520
HIGHEST_TARGET = 100_000
TRUTH_WORDS = {"true": True, "yes": True, "false": False, "no": False, "": False, "1": True, "0": False}
_Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]


class WrittenSystem(UserFileModel):
    name: Annotated[Name, Field(max_length=LONGEST_SYSTEM_NAME)]
    x: _Coordinate
    y: _Coordinate
    lanes: tuple[Name, ...] = Field((), max_length=MOST_SYSTEMS)
    """A lane runs both ways, so either end may list it."""
    planet: bool | None = None
    """Unset, a system has one if it has a value."""
    value: int = Field(0, ge=0, le=100)
    yard: bool = False
    terrain: tuple[Annotated[Feature, Word], ...] | None = Field(None, max_length=4)
    home: bool | Name = False
    """The side whose home it is, or true for whichever side comes next."""

    @model_validator(mode="before")
    @classmethod
    def _reads_quoted_truth(cls, table: Any) -> Any:
        """`home = "true"` names no side."""
        if not isinstance(table, dict):
            return table
        return {
            k: TRUTH_WORDS.get(fold(v), v) if fold(k) == "home" and isinstance(v, str) else v for k, v in table.items()
        }


class StarMapFile(UserFileModel):
    name: Name | None = None
    game: Name | None = None
    """Unset, it is the game with the most ships."""
    weeks: int | None = Field(None, ge=1, le=MOST_WEEKS)
    target: int | None = Field(None, ge=1, le=HIGHEST_TARGET)
    system: tuple[WrittenSystem, ...] = Field(min_length=2, max_length=MOST_SYSTEMS)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for faults in (self._duplicates, self._bad_lanes, self._bad_homes, self._cut_off):
            for fault in faults():
                raise ValueError(fault)
        return self

    def _duplicates(self) -> Iterator[str]:
        for n, system in enumerate(self.system):
            if fold(system.name) == "all":
                yield f"has a system called {quoted(system.name)}, which has its own meaning in commands"
            for other in self.system[:n]:
                if fold(other.name) == fold(system.name):
                    yield f"has two systems called {system.name}"
                if (other.x, other.y) == (system.x, system.y):
                    yield f"puts {other.name} and {system.name} at the same x and y"

    def _bad_lanes(self) -> Iterator[str]:
        names = {fold(system.name): system.name for system in self.system}
        for system in self.system:
            for end in system.lanes:
                if fold(end) not in names:
                    hint = "".join(f" (did you mean {near}?)" for near in nearest(end, names.values(), 1))
                    yield f"has a lane from {system.name} to the unknown system {quoted(end)}{hint}"
                elif fold(end) == fold(system.name):
                    yield f"has a lane from {system.name} to itself"

    def _bad_homes(self) -> Iterator[str]:
        homes = [system.home for system in self.system if system.home]
        if not FEWEST_HOMES <= len(homes) <= MOST_HOMES:
            yield (
                f"needs {FEWEST_HOMES} to {MOST_HOMES} systems with `home = true` or a side's name as `home`, "
                f"and has {len(homes)}"
            )
        if twice := repeated(home for home in homes if isinstance(home, str)):
            yield f"gives {twice} two homes"

    def _cut_off(self) -> Iterator[str]:
        systems = self.systems()
        mainland = max((routes_from(systems, system.name) for system in systems), key=len)
        if lost := [system.name for system in systems if system.name not in mainland]:
            yield f"leaves {listed(lost, most=8)} unreachable: no lanes lead there from {next(iter(mainland))}"

    def systems(self) -> tuple[StarSystem, ...]:
        return tuple(
            StarSystem(
                name=written.name,
                x=written.x,
                y=written.y,
                lanes=self._lanes_of(written),
                planet=written.value > 0 if written.planet is None else written.planet,
                value=written.value,
                yard=written.yard,
                terrain=written.terrain,
            )
            for written in self.system
        )

    def _lanes_of(self, system: WrittenSystem) -> tuple[str, ...]:
        names = {fold(other.name): other.name for other in self.system}
        back = (other.name for other in self.system if fold(system.name) in map(fold, other.lanes))
        return tuple(dict.fromkeys((*(names[fold(end)] for end in system.lanes), *back)))


def read_map(document: Any) -> StarMapFile:
    return read_as(StarMapFile, document, "In the map")
