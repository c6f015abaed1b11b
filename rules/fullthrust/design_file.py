"""Reading a Full Thrust design from our own TOML."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core.files import Name, Typed, Word, key, read_as
from rules.core.names import LONGEST_NAME, fold, keyword, nearest, quoted, slug, tidy
from rules.core.refusal import Refusal
from rules.core.words import count, listed
from rules.fullthrust.design import GREATEST_MASS, MOST_SYSTEMS, FullThrustDesign, yard
from rules.fullthrust.shipyard import Plan, build, faults, points_of
from rules.fullthrust.systems import UNKNOWN, Cost, Edition, System, catalogue, clockwise, spellings

_EDITIONS = {
    "ft2": "second",
    "2": "second",
    "2nd": "second",
    "fb": "fleet-book",
    "fb1": "fleet-book",
    "fleetbook": "fleet-book",
}
_ITEM = re.compile(r"(?:([0-9]{1,3}) ?[x×]? )?([^()]+?) ?(?:\(([^()]*)\))?", re.IGNORECASE)
_COUNTED = (r"(?P<number>[0-9]{1,3})[x×]?(?P<name>.+)", r"(?P<name>.+?) ?[x×] ?(?P<number>[0-9]{1,3})")
"""`3B` and `B x3`, which are counts only where the rest is a system that we know."""


class _Written(Typed):
    name: Name
    game: str = ""
    edition: Annotated[Edition, BeforeValidator(lambda e: _EDITIONS.get(slug(str(e)), slug(str(e))))] = Edition.SECOND
    mass: int = Field(ge=1, le=GREATEST_MASS)
    thrust: int = Field(ge=0, le=20)
    ftl: bool = True
    merchant: bool = False
    base: bool = False
    tows: int = Field(0, ge=0, le=10 * GREATEST_MASS)
    streamlining: Annotated[Literal["none", "partial", "full"], Word] = "none"
    hull: int | None = Field(None, ge=1, le=GREATEST_MASS)
    armour: int = Field(0, ge=0, le=GREATEST_MASS)
    points: int | None = None
    systems: tuple[Annotated[str, AfterValidator(tidy), Field(max_length=120)], ...] = ()


def read_design(document: Any, place: str) -> FullThrustDesign:
    written = read_as(_Written, document, place)
    try:
        plan = _plan(written)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
    if broken := faults(plan):
        raise Refusal(f"{place} breaks the design rules: {'; '.join(broken)}.")
    points = points_of(plan)
    differs = written.points not in (None, points)
    return build(plan, points, notes=(f"its file says {written.points} points; the rules give {points}",) * differs)


def _plan(written: _Written) -> Plan:
    if written.edition is Edition.FLEET_BOOK and written.hull is None:
        raise Refusal("a Fleet Book design needs `hull`, its number of boxes.")
    if written.edition is Edition.SECOND and (written.hull or written.armour):
        raise Refusal('only Fleet Book designs buy `hull` and `armour`. Add `edition = "fleet-book"`, or drop them.')
    items = [_read_item(item, written.edition) for item in written.systems]
    if (fitted := sum(number for number, _, _ in items)) > MOST_SYSTEMS:
        raise Refusal(f"it has {fitted} systems; the most is {MOST_SYSTEMS}.")
    systems = tuple(system for number, system, _ in items for _ in range(number))
    mass, points = (sum(number * cost[part] for number, _, cost in items) for part in (0, 1))
    return Plan(
        **written.model_dump(
            include={"name", "edition", "mass", "thrust", "ftl", "merchant", "base", "tows", "streamlining", "armour"}
        ),
        hull=written.hull or 0,
        systems=systems,
        unlisted=(mass, points),
    )


def _read_item(item: str, edition: Edition) -> tuple[int, System, tuple[int, int]]:
    """`2 A (F P)`: how many, of what, and for a system that we do not know its mass and points."""
    match = _ITEM.fullmatch(item)
    if not match or len(match[2]) > LONGEST_NAME:
        raise Refusal(f"{quoted(item)} is not a system. Write it like `2 A (F P)`.")
    number, name, details = int(match[1] or 1), match[2], fold(match[3] or "")
    if level := re.fullmatch(r"screens? ?-?(?:level )?([1-9])", fold(name)):
        number, name = number * int(level[1]), "screen"
    for pattern in _COUNTED:
        if (counted := re.fullmatch(pattern, fold(name))) and _type_named(counted["name"]):
            number, name = number * int(counted["number"]), counted["name"]
    type = _type_named(name)
    if type is None:
        mass, points = (re.search(rf"{word} ?[=:]? ?([0-9]{{1,4}})", details) for word in ("mass", "points"))
        system = System(type=UNKNOWN, name=name, armed="weapon" in details)
        return number, system, (int(mass[1]) if mass else 0, int(points[1]) if points else 0)
    spec = catalogue()[type]
    if spec.role in ("drive", "core"):
        raise Refusal(f"{spec.name} is not listed among `systems`: `thrust` and `ftl` give the drives.")
    cost = spec.cost(edition)
    if cost is None:
        twins = [other.name for other in catalogue().values() if other.cost(edition) and other.symbol == spec.symbol]
        hint = f" Its nearest is {listed(twins, 'or')}." if twins else ""
        raise Refusal(f"the {edition.label} has no {spec.name}.{hint}")
    return number, _with_details(System.of(type), details, cost, edition), (0, 0)


def _type_named(name: str) -> str | None:
    singulars = (key(name), key(name).removesuffix("s"), key(name).replace("batteries", "battery"))
    return next(filter(None, map(spellings().get, singulars)), None)


def _with_details(system: System, details: str, cost: Cost, edition: Edition) -> System:
    if cost.arcs:
        return system.but(arcs=_read_arcs(system, details or cost.arcs, cost, edition))
    if system.type == "fighter-bay":
        group = keyword(details or "standard", [*yard(edition).fighters, "empty"], "type of fighter")
        return system.but(fighters=None if group == "empty" else group)
    if cost.each and re.fullmatch(r"[0-9]{1,3}", details):
        return system.but(load=int(details))
    if details:
        wanted = "only a number in brackets, such as `(3)`" if cost.each else "nothing in brackets"
        raise Refusal(f"{system.name} takes {wanted}, not {quoted(details)}.")
    return system


def _read_arcs(system: System, text: str, cost: Cost, edition: Edition) -> tuple[str, ...]:
    allowed = [arc for arc in edition.arcs if arc != "A" or edition is Edition.FLEET_BOOK]
    allowed = cost.arcs.split() if cost.fixed else allowed
    letters = r"[A-Z]" if edition is Edition.SECOND else r"[A-Z]+"
    arcs = allowed if text.startswith("all") else re.findall(rf"{letters}|[0-9]+", text.upper())
    if not arcs or not set(arcs) <= set(allowed):
        raise Refusal(f"{system.name} cannot cover {quoted(text.upper())}. Its arcs may be {listed(allowed, 'or')}.")
    if len(set(arcs)) > cost.most_arcs:
        raise Refusal(f"{system.name} covers {count(cost.most_arcs, 'arc')} at most, not {len(set(arcs))}.")
    return clockwise(arcs, edition)


def likely_meant(unknown: str) -> str | None:
    """The known system that an unknown one may be a slip for."""
    return next(iter(nearest(unknown, [spec.name for spec in catalogue().values()], most=1, cutoff=82)), None)
