"""The systems that a ship can carry, and the catalogue that describes them."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal

from pydantic import Field

from rules.core import data
from rules.core.files.decoding import UserFileModel, key
from rules.core.model import Frozen

UNKNOWN = "unknown"
DRIVE = "Drive"
FTL = "FTL"
_ARCS = {"second": ("F", "S", "A", "P"), "fleet-book": ("F", "FS", "AS", "A", "AP", "FP")}


class Edition(StrEnum):
    SECOND = "second"
    FLEET_BOOK = "fleet-book"

    @property
    def arcs(self) -> tuple[str, ...]:
        """Clockwise from the bow."""
        return _ARCS[self]

    def turning(self, thrust: int) -> int:
        """How much of a thrust rating may be used to turn."""
        return (thrust + 1) // 2 if self is Edition.SECOND else max(1, thrust // 2)

    @property
    def label(self) -> str:
        return "second edition" if self is Edition.SECOND else "Fleet Book"


class Cost(UserFileModel):
    """The head of `systems.toml` explains these."""

    mass: int | tuple[int, ...]
    points: int | tuple[int, ...] = 0
    per_mass: int = 0
    percent: int = 0
    pooled: bool = False
    each: int = 0
    points_each: int = 0
    arcs: str = ""
    fixed: bool = False

    @property
    def most_arcs(self) -> int:
        return max(len(price) if isinstance(price, tuple) else 0 for price in (self.mass, self.points))


class SystemType(UserFileModel):
    name: str
    tag: str
    symbol: str | None = None
    role: Literal["weapon", "defence", "drive", "core", "other"] = "other"
    worth: int = 0
    beam: int = 0
    load: int = 0
    one_shot: bool = False
    capital: bool = False
    aliases: tuple[str, ...] = ()
    second: Cost | None = None
    fleet_book: Cost | None = None

    def cost(self, edition: Edition) -> Cost | None:
        return self.second if edition is Edition.SECOND else self.fleet_book


@cache
def catalogue() -> dict[str, SystemType]:
    return {type: SystemType(**table) for type, table in data.table("systems").items()}


@cache
def spellings() -> dict[str, str]:
    """The types, by every way of writing them."""
    return {key(word): type for type, spec in catalogue().items() for word in (type, spec.name, *spec.aliases)}


@lru_cache(maxsize=1024)
def _unknown(name: str, armed: bool) -> SystemType:
    tag = "".join(filter(str.isalpha, name.title()))[:12] or "System"
    return SystemType(name=name, tag=tag, role="weapon" if armed else "other", worth=3 * armed)


class System(Frozen):
    type: str
    name: str
    tag: str = ""
    arcs: tuple[str, ...] = ()
    load: int = Field(0, ge=0)
    """Salvoes, mines or cargo."""
    fighters: str | None = None
    armed: bool = False
    """For a system that we do not know: whether its file listed it as a weapon."""

    @classmethod
    def of(cls, type: str) -> "System":
        spec = catalogue()[type]
        return cls(type=type, name=spec.name, tag=spec.tag, load=spec.load)

    @property
    def spec(self) -> SystemType:
        if self.known:
            return catalogue()[self.type]
        return _unknown(self.name, self.armed)

    @property
    def known(self) -> bool:
        return self.type in catalogue()

    @property
    def symbol(self) -> str:
        return self.spec.symbol or self.name

    @property
    def label(self) -> str:
        """The tag, and the name too where the tag does not say it."""
        plain = key(self.tag.rstrip("0123456789")) == key(self.name) or self.spec.role in ("drive", "core")
        return self.tag if plain else f"{self.tag} ({self.name})"

    @property
    def details(self) -> str:
        arcs = "all round" if len(self.arcs) == 6 else " ".join(self.arcs)
        group = f"{self.fighters} fighters" if self.fighters else ""
        return ", ".join(filter(None, (arcs, f"holds {self.load}" if self.load else "", group)))


def numbered(systems: Iterable[System]) -> tuple[System, ...]:
    """In the order of the sheet, which is the order of the threshold dice, with tags such as A1 and A2."""
    order = [*catalogue()]
    order.insert(order.index("drive"), UNKNOWN)
    counts: Counter[str] = Counter()
    tagged = []
    for system in sorted(systems, key=lambda system: order.index(system.type)):
        tag = system.spec.tag
        counts[tag.casefold()] += 1
        tagged.append(system.replace(tag=tag if system.spec.role == "drive" else f"{tag}{counts[tag.casefold()]}"))
    return tuple(tagged)


def clockwise(arcs: Iterable[str], edition: Edition) -> tuple[str, ...]:
    """Arcs as they are read, from port round the bow: P F S, or AP FP F FS AS."""
    aft = edition.arcs.index("A")
    covered = set(arcs)
    return tuple(arc for arc in (*edition.arcs[aft + 1 :], *edition.arcs[: aft + 1]) if arc in covered)


@cache
def core_systems() -> tuple[System, ...]:
    return tuple(System.of(type) for type, spec in catalogue().items() if spec.role == "core")
