"""The systems that a ship can carry, and the catalogue that describes them."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, Literal

from pydantic import Field

from rules.core import data
from rules.core.files.decoding import UserFileModel, key
from rules.core.model import Frozen

UNKNOWN = "unknown"
DRIVE = "Drive"
FTL = "FTL"
_ARCS = {"second": ("F", "S", "A", "P"), "fleet-book": ("F", "FS", "AS", "A", "AP", "FP")}
_OWN = ("name", "aliases", "builder", "icon", "common")
"""What a row does not take from the one that it is `like`."""
_LISTED_BEFORE = {"weapon": "screen", "defence": "enhanced-sensors", "other": "drive", "core": "bridge"}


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
    """One edition's mass and price."""

    mass: float | tuple[float, ...]
    points: float | tuple[float, ...] = 0
    per_mass: float = 0
    percent: float = 0
    points_percent: float = 0
    spans: tuple[int, ...] = ()
    pooled: bool = False
    per_mass_with: dict[str, float] = Field(default_factory=dict)
    mass_with: dict[str, float] = Field(default_factory=dict)
    each: float = 0
    points_each: int = 0
    arcs: str = ""
    fixed: bool = False

    @property
    def most_arcs(self) -> int:
        return max(len(price) if isinstance(price, tuple) else 0 for price in (self.mass, self.points))


class PointDefence(UserFileModel):
    """How a system fires at small craft."""

    table: str = "pds"
    kills: dict[str, tuple[int, ...]] = Field(default_factory=dict)
    dice: int = 1
    rerolls: bool = True
    covers: Literal["never", "linked", "always"] = "never"
    passers: bool = False
    reach: float = 6
    far: float = 0
    splits: bool = False
    in_arc: bool = False
    hurts_friend_on: int = 0


class SystemType(UserFileModel):
    """A row in `data/systems`. "A system's row" in docs/extending.md gives the keys."""

    name: str
    tag: str
    symbol: str | None = None
    role: Literal["weapon", "defence", "drive", "core", "other"] = "other"
    worth: int = 0
    beam: int = 0
    load: int = 0
    one_shot: bool = False
    capital: bool = False
    common: bool = False
    feeds: str = ""
    counts_as: str = ""
    boxes: int = 1
    aliases: tuple[str, ...] = ()
    note: str = ""
    icon: tuple[str, ...] = ()
    builder: tuple[dict[str, Any], ...] = ()
    weapon: str = ""
    numbers: dict[str, Any] = Field(default_factory=dict)
    boost: str = ""
    needs_fire_control: bool = True
    links: int = 0
    living: bool = False
    power: int = 0
    biomass: int = 0
    point_defence: PointDefence | None = None
    second: Cost | None = None
    fleet_book: Cost | None = None

    @property
    def boosted_by(self) -> str:
        """What an officer's boost gives it, if it can have one."""
        return self.boost or "+1 die" * bool(self.beam)

    def cost(self, edition: Edition) -> Cost | None:
        return self.second if edition is Edition.SECOND else self.fleet_book


@cache
def catalogue() -> dict[str, SystemType]:
    """In the order of a ship's sheet, where other families follow the human systems of their role."""
    human = data.table("systems/human")
    rows = dict(human)
    for family in (name for name in data.names("systems") if name != "human"):
        for type, row in data.table(f"systems/{family}").items():
            if type in rows:
                raise ValueError(f"data/systems has two rows for {type}")
            inherited = {name: value for name, value in rows.get(row.get("like"), {}).items() if name not in _OWN}
            numbers = inherited.get("numbers", {}) | row.get("numbers", {})
            rows[type] = inherited | row | {"numbers": numbers}
            if inherited:
                del rows[type]["like"]
    specs, order = {type: SystemType(**row) for type, row in rows.items()}, [*human]

    def place(type: str) -> float:
        return order.index(type) if type in human else order.index(_LISTED_BEFORE[specs[type].role]) - 0.5

    return {type: specs[type] for type in sorted(specs, key=place)}


@cache
def with_variants(types: tuple[str, ...]) -> frozenset[str]:
    """These types, and all that count as one of them."""
    return frozenset(types).union(type for type, spec in catalogue().items() if spec.counts_as in types)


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
    turret: int = Field(0, ge=0)
    """Which of the ship's turrets houses it, from 1. It then has that turret's arcs."""
    price: tuple[int, int] | None = None
    """The mass and points that its design's author gives it, in place of the book's."""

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
        plain = key(self.tag.rstrip("0123456789")) == key(self.name) or (
            self.spec.role in ("drive", "core") and not self.spec.living
        )
        return self.tag if plain else f"{self.tag} ({self.name})"

    @property
    def details(self) -> str:
        arcs = "all round" if len(self.arcs) == 6 else " ".join(self.arcs)
        arcs = f"turret {self.turret}" if self.turret else arcs
        group = self.fighters and self.fighters + " fighters" * (not self.fighters.endswith("gunboats"))
        load = f"{'power' if self.spec.role == 'core' else 'holds'} {self.load}" if self.load else ""
        return ", ".join(filter(None, (arcs, load, group)))


@cache
def _places() -> dict[str, int]:
    order = [*catalogue()]
    order.insert(order.index("drive"), UNKNOWN)
    return {type: n for n, type in enumerate(order)}


@lru_cache(maxsize=1024)
def _tagged(system: System, tag: str) -> System:
    return system.replace(tag=tag)


def numbered(systems: Iterable[System]) -> tuple[System, ...]:
    """In the order of the sheet, which is the order of the threshold dice, with tags such as A1 and A2."""
    counts: Counter[str] = Counter()
    tagged = []
    for system in sorted(systems, key=lambda system: _places()[system.type]):
        tag = system.spec.tag
        counts[tag.casefold()] += 1
        tagged.append(_tagged(system, tag if system.spec.role == "drive" else f"{tag}{counts[tag.casefold()]}"))
    return tuple(tagged)


def clockwise(arcs: Iterable[str], edition: Edition) -> tuple[str, ...]:
    """Arcs as they are read, from port round the bow: P F S, or AP FP F FS AS."""
    aft = edition.arcs.index("A")
    covered = set(arcs)
    return tuple(arc for arc in (*edition.arcs[aft + 1 :], *edition.arcs[: aft + 1]) if arc in covered)


@cache
def core_systems() -> tuple[System, ...]:
    return tuple(System.of(type) for type, spec in catalogue().items() if spec.role == "core" and not spec.living)


def fire_controls_among(systems: Iterable[System]) -> int:
    """An advanced one counts as two."""
    types = with_variants(("fire-control",))
    return sum(system.spec.numbers.get("targets", 1) for system in systems if system.type in types)
