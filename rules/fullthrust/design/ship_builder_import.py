"""Reading the Full Thrust Ship Builder's JSON: a ship, a fleet or a list of fleets.

Its designs follow later rules than ours, so they are taken as they stand. A variant of a
system of ours plays as the plain one. Whatever else we do not play becomes an unknown system or a note.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from rules.core.english import listed, shortened
from rules.core.files.decoding import Name, Text, UserFileModel, Word, key, read_as, section
from rules.core.names import LONGEST_NAME, quoted, slug
from rules.core.refusal import Refusal
from rules.fullthrust.design.carried_craft import GUNBOAT_RACK, PILOTS, SQUADRON, described, price_of
from rules.fullthrust.design.construction import DesignChoices, build, points_of
from rules.fullthrust.design.design import GREATEST_MASS, MOST_LAYERS, MOST_SYSTEMS, FullThrustDesign
from rules.fullthrust.design.systems import UNKNOWN, Edition, System, catalogue, clockwise
from rules.fullthrust.design.turrets import TURRET, fits_a_turret

_ARCS = Edition.FLEET_BOOK.arcs
_Arc = Annotated[Literal["f", "fs", "as", "a", "ap", "fp"], Word]
_Boxes = Annotated[int, Field(ge=0, le=GREATEST_MASS)]
_Layer = Annotated[
    tuple[_Boxes, _Boxes], BeforeValidator(lambda layer: layer if isinstance(layer, list) else [layer, 0])
]
"""Plain and regenerating boxes. Earlier saves give only the first."""
_Short = Annotated[Text, Field(max_length=LONGEST_NAME)]
_MASS_PER_PLACE = {"passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
_USUAL_CAPACITY = {"magazine": 2, "minelayer": 2, "bay": 1}
_NO_RULE = {"x", "y", "id", "name", "uuid", "layout", "silhouette", "glyph", "hashseed", "schema", "cpv"}
"""Keys for the Ship Builder's own drawing and bookkeeping."""
_LEFT_OUT = {"x", "y", "uuid", "layout", "silhouette", "glyph", "hashseed"}
LONGEST_GROUP = 80
LONGEST_KEPT = 30_000
"""Characters of a ship's JSON, which is kept for export."""
_READ_FOR = {
    "thrust": ("drive",),
    "transfer_mass": ("ftl",),
    "level": (),
    "type": ("bay",),
    "ratio": ("bay",),
    "weapons": ("turret",),
    "facing_arc": ("turret",),
}
_VARIANTS = {"advanced": "advanced", "area": "area", "israck": "rack"}


@cache
def _rows_for(name: str) -> list[tuple[str, dict[str, str]]]:
    """Each type that has this Ship Builder name, with the keys that a part must match. The most exact is first."""
    rows = [
        (type, {key(field): _plain(value) for field, value in wanted.items() if field != "name"})
        for type, spec in catalogue().items()
        for wanted in spec.builder
        if key(wanted["name"]) == name
    ]
    return sorted(rows, key=lambda row: -len(row[1]))


def _plain(value: object) -> str:
    return key(str(value or ""))


class _Open(UserFileModel):
    """The format allows any other key."""

    model_config = ConfigDict(extra="allow")

    def unplayed(self) -> dict[str, Any]:
        extra = self.model_extra or {}
        return {name: value for name, value in extra.items() if value and key(name).lstrip("$") not in _NO_RULE}


class _Part(_Open):
    name: Name
    id: str = ""
    size: int | None = Field(None, alias="class", ge=0, le=99)
    left_arc: _Arc | None = None
    arc: _Arc | None = None
    num_arcs: int | None = Field(None, ge=1, le=6)
    thrust: int = Field(0, ge=0, le=99)
    level: int = Field(1, ge=1, le=3)
    capacity: float | None = Field(None, ge=0, le=10_000)
    ratio: float | None = Field(None, ge=0, le=100)
    magazine: str = ""
    facing_arc: _Arc | None = None
    weapons: tuple[str, ...] = ()
    type: _Short = ""
    modifier: _Short = ""
    advanced: bool = False
    area: bool = False
    is_rack: bool = False
    transfer_mass: int = Field(0, ge=0, le=10 * GREATEST_MASS)

    @cached_property
    def given(self) -> dict[str, str]:
        fields = self.model_dump(by_alias=True)
        return {
            key(name): _plain(value) for name, value in fields.items() if not isinstance(value, list | tuple | dict)
        }

    @cached_property
    def row(self) -> tuple[str | None, dict[str, str]]:
        """The type that it plays as, and those of its keys that this accounts for."""
        if key(self.name) in ("drive", "ftl"):
            return None, {"advanced": "true"} if key(self.name) == "drive" else {}
        fitting = (
            (type, wanted)
            for type, wanted in _rows_for(key(self.name))
            if all(self.given.get(name, "") == value for name, value in wanted.items())
        )
        return next(fitting, (None, {}))

    @property
    def played_as(self) -> str | None:
        return self.row[0]

    @property
    def variant(self) -> str:
        """What sets it apart from the type that it plays as."""
        words = {name: word for name, word in _VARIANTS.items() if self.given[name]}
        words |= {"modifier": slug(self.modifier).replace("none", ""), "class": f"class {self.size}" * bool(self.size)}
        return " ".join(word for name, word in words.items() if word and name not in self.row[1])

    @property
    def title(self) -> str:
        return shortened(f"{self.name} {self.variant}".strip(), LONGEST_NAME)

    @property
    def levelled(self) -> bool:
        """Whether each level is a system of its own."""
        cost = catalogue()[self.played_as].fleet_book if self.played_as else None
        return bool(cost and cost.pooled)

    @property
    def copies(self) -> int:
        return self.level if self.levelled else 1

    @property
    def load(self) -> int | None:
        capacity = _USUAL_CAPACITY.get(key(self.name)) if self.capacity is None else self.capacity
        ratio = _MASS_PER_PLACE.get(slug(self.type), 1) if self.ratio is None else self.ratio
        return None if capacity is None else ceil(round(capacity * (ratio if self.played_as == "hold" else 1), 6))

    def unplayed(self) -> dict[str, Any]:
        given = self.model_dump(include=set(_READ_FOR), exclude_defaults=True)
        unread = {name: value for name, value in given.items() if key(self.name) not in _READ_FOR[name]}
        read = {*self.row[1], *["level"] * self.levelled, *["size"] * (self.played_as == TURRET)}
        return {name: value for name, value in (unread | super().unplayed()).items() if key(name) not in read}


class _Group(_Open):
    type: Name
    mods: tuple[Name, ...] = ()
    hangar: str = ""
    number: int = 6
    skill: _Short = ""

    @property
    def description(self) -> str:
        number, skill = [str(self.number)] * (self.number != 6), [slug(self.skill)] * (slug(self.skill) in PILOTS)
        mods = [*number, *skill, *dict.fromkeys(map(_word, self.mods))]
        return shortened(described("fighter-bay", mods, _word(self.type)), LONGEST_GROUP)


def _word(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower().replace("defense", "defence")


class _Boat(_Open):
    type: Name


class _Squadron(_Open):
    rack: str = ""
    boats: tuple[_Boat, ...] = Field(min_length=1, max_length=SQUADRON)
    mods: tuple[Name, ...] = ()
    protection: _Short = ""

    @property
    def type(self) -> str:
        """A mixed squadron is played as its commonest boat."""
        return Counter(_word(boat.type) for boat in self.boats).most_common(1)[0][0]

    @property
    def description(self) -> str:
        number = [str(len(self.boats))] * (len(self.boats) != SQUADRON)
        mods = [
            *number,
            *["heavy"] * (slug(self.protection) not in ("", "none")),
            *dict.fromkeys(map(_word, self.mods)),
        ]
        return shortened(described(GUNBOAT_RACK, mods, self.type), LONGEST_GROUP)


class _Hull(_Open):
    points: int = Field(ge=1, le=GREATEST_MASS)
    rows: int = Field(4, ge=1, le=6)
    stealth: int = Field(0, ge=0, le=2)
    streamlining: Annotated[Literal["none", "partial", "full"], Word] = "none"


class _BuilderShip(_Open):
    name: _Short = ""
    ship_class: _Short = Field("", alias="class")
    mass: int = Field(ge=1, le=GREATEST_MASS)
    points: int | None = Field(None, ge=0, le=100_000)
    hull: _Hull
    armour: tuple[_Layer, ...] = Field((), max_length=MOST_LAYERS)
    systems: tuple[_Part, ...] = ()
    weapons: tuple[_Part, ...] = ()
    ordnance: tuple[_Part, ...] = ()
    fighters: tuple[_Group, ...] = Field((), max_length=MOST_SYSTEMS)
    gunboat_squadrons: tuple[_Squadron, ...] = Field((), max_length=MOST_SYSTEMS)
    civilian: bool = False
    flawed: bool = False
    orientation: Annotated[Literal["alpha", "beta"], Word] = "alpha"

    @property
    def parts(self) -> tuple[_Part, ...]:
        return (*self.systems, *self.weapons, *self.ordnance)


def ships_in(document: Any) -> Iterator[Any]:
    """Each ship's own part of the document, however it is wrapped."""
    for item in document if isinstance(document, list) else [document]:
        ships = section(item, "ships")
        if ships is not None and not isinstance(ships, list):
            raise Refusal("In that fleet, `ships` should be a list of ships.")
        yield from [item] if ships is None else ships


def read_ship(document: Any, place: str) -> FullThrustDesign:
    ship = read_as(_BuilderShip, document, place)
    if not (ship.name or ship.ship_class):
        raise Refusal(f"{place} has no `name`. Name it in the Ship Builder, and save it again.")
    drives = {key(part.name): part for part in ship.systems if key(part.name) in ("drive", "ftl")}
    systems = _systems(ship)
    if len(systems) > MOST_SYSTEMS:
        raise Refusal(f"{place} has {len(systems)} systems; the most is {MOST_SYSTEMS}.")
    regenerating = tuple(some for plain, some in reversed(ship.armour) if plain + some)
    plan = DesignChoices(
        name=ship.name or ship.ship_class,
        edition=Edition.FLEET_BOOK,
        mass=ship.mass,
        thrust=drives["drive"].thrust if "drive" in drives else 0,
        ftl="ftl" in drives,
        tows=drives["ftl"].transfer_mass if "ftl" in drives else 0,
        merchant=ship.civilian,
        streamlining=ship.hull.streamlining,
        hull=ship.hull.points,
        rows=ship.hull.rows,
        layers=tuple(boxes for boxes in map(sum, reversed(ship.armour)) if boxes),
        regenerating=regenerating if any(regenerating) else (),
        stealth=ship.hull.stealth,
        flawed=ship.flawed,
        advanced_drive="drive" in drives and drives["drive"].advanced,
        advanced_ftl="ftl" in drives and drives["ftl"].advanced,
        systems=systems,
    )
    notes = list(dict.fromkeys([*_notes(ship), *_notes_on_parts(ship), *_notes_on_keys(ship)]))
    points = points_of(plan)
    if ship.points is None and not plan.priced:
        notes.append("its file gives no points, and ours leave out the systems that have no Fleet Book price")
    elif ship.points not in (None, points) and plan.priced and not notes:
        notes.append(f"it keeps its file's {ship.points} points; the Fleet Book gives {points}")
    design = build(plan, points if ship.points is None else ship.points, ship.ship_class, tuple(notes))
    return design.replace(builder_file=_kept(document)) if notes or design.unknown_systems else design


def _kept(document: dict[str, Any]) -> str:
    def undrawn(table: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in table.items() if key(name) not in _LEFT_OUT}

    unnamed = {name: value for name, value in document.items() if key(name) != "name"}
    plain = json.loads(json.dumps(unnamed, default=str), object_hook=undrawn)
    text = json.dumps(plain, sort_keys=True, separators=(",", ":"))
    return text if len(text) <= LONGEST_KEPT else ""


def _systems(ship: _BuilderShip) -> tuple[System, ...]:
    parts = [(part, False) for part in ship.systems if key(part.name) not in ("drive", "ftl")]
    parts += [(part, True) for part in ship.weapons]
    parts += [(part.model_copy(update={"num_arcs": part.num_arcs or 3}), True) for part in ship.ordnance]
    hangars = {part.id for part, _ in parts if key(part.name) == "hangar"}
    racks = {part.id for part, _ in parts if part.played_as == GUNBOAT_RACK}
    groups, squadrons = list(ship.fighters), list(ship.gunboat_squadrons)
    turrets = [part for part in ship.systems if key(part.name) == TURRET]
    housing = {weapon: number for number, turret in enumerate(turrets, 1) for weapon in turret.weapons}
    systems: list[System] = []
    for part, armed in parts:
        system = _system(part, armed)
        if system.arcs and (number := housing.get(part.id)):
            arcs = _system(turrets[number - 1], False).arcs
            system = system.replace(arcs=arcs, turret=number if fits_a_turret(system) else 0)
        if key(part.name) == "hangar":
            housed = [g for g in groups if g.hangar == part.id] or [g for g in groups if g.hangar not in hangars]
            if housed:
                groups.remove(housed[0])
                system = system.replace(fighters=housed[0].description)
        if system.type == GUNBOAT_RACK:
            racked = [s for s in squadrons if s.rack == part.id] or [s for s in squadrons if s.rack not in racks]
            if racked:
                squadrons.remove(racked[0])
                system = system.replace(fighters=racked[0].description)
        systems += [system] * part.copies
    homeless = (
        System(type=UNKNOWN, name="Fighters without a hangar", fighters=g.description, armed=True) for g in groups
    )
    unracked = (
        System(type=UNKNOWN, name="Gunboats without a rack", fighters=s.description, armed=True) for s in squadrons
    )
    return (*systems, *homeless, *unracked)


def _system(part: _Part, armed: bool) -> System:
    type = part.played_as
    if type is None:
        system, arcs = System(type=UNKNOWN, name=part.title, armed=armed), ""
    else:
        cost = catalogue()[type].fleet_book
        system, arcs = System.of(type), cost.arcs if cost else ""
    covered = [part.arc.upper()] if part.arc else list(_ARCS) if arcs == "all" else arcs.split()
    if part.left_arc or part.num_arcs:
        covered = _arcs_from(part.left_arc or "fp", part.num_arcs or len(covered) or 3)
    if type == TURRET:
        covered = _arcs_from(part.facing_arc or part.left_arc or "f", part.num_arcs or 1)
    return system.replace(
        arcs=clockwise(covered, Edition.FLEET_BOOK), load=system.load if part.load is None else part.load
    )


def _arcs_from(left: str, number: int) -> list[str]:
    first = _ARCS.index(left.upper())
    return [_ARCS[(first + n) % len(_ARCS)] for n in range(number)]


def _notes_on_parts(ship: _BuilderShip) -> Iterator[str]:
    for part in ship.parts:
        name = key(part.name)
        if name == TURRET:
            for held in (each for each in ship.parts if each.id in part.weapons):
                if not fits_a_turret(_system(held, True)):
                    yield f"{held.name} in a turret, played as a fixed mount that covers all its arcs"
        elif part.variant and (part.played_as or name in ("drive", "ftl")):
            yield f"{part.variant} {part.name}, played as a plain one"
        elif part.played_as == "hold" and slug(part.type) not in ("", "cargo"):
            yield f"{part.type} bay, played as a hold"
    if len({part.magazine for part in ship.parts if part.magazine}) > 1:
        yield "each launcher's own magazine: any launcher draws on any magazine"
    for group in ship.fighters:
        if slug(group.skill) in PILOTS:
            yield f"{group.skill} fighters, played as an ordinary group unless the option `aces` is on"
        elif slug(group.skill) not in ("", "standard", "none"):
            yield f"{group.skill} fighters, played as an ordinary group"


def _notes_on_keys(ship: _BuilderShip) -> Iterator[str]:
    tables = [
        ("", ship),
        ("hull", ship.hull),
        *((p.name, p) for p in ship.parts),
        *(("fighters", g) for g in ship.fighters),
        *(("gunboats", s) for s in ship.gunboat_squadrons),
    ]
    keys = dict.fromkeys(quoted(f"{owner} {name}") for owner, table in tables for name in table.unplayed())
    if keys:
        yield f"not played: {listed(keys, most=30)}"


def _notes(ship: _BuilderShip) -> Iterator[str]:
    words = (word for group in ship.fighters for word in group.description.split())
    for word in dict.fromkeys(word for word in words if price_of(word, Edition.FLEET_BOOK) is None):
        yield f"{word} fighters, played without that trait"
    for squadron in ship.gunboat_squadrons:
        if price_of(squadron.description, Edition.FLEET_BOOK) is None:
            yield f"{squadron.description}, played without what we do not know"
        elif len({boat.type for boat in squadron.boats}) > 1:
            yield f"a mixed squadron, played as {squadron.description}"
    if ship.orientation == "beta":
        yield f"orientation {quoted('beta')}: its arcs lie 30 degrees clockwise of those shown"
