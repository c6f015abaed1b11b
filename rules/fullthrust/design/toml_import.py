"""Reading a Full Thrust design from our own TOML."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core.files.decoding import Name, UserFileModel, Word, read_as, section
from rules.core.names import slug, tidy
from rules.core.refusal import Refusal
from rules.fullthrust.design.construction import DesignChoices, build, faults, points_of
from rules.fullthrust.design.design import GREATEST_MASS, MOST_LAYERS, MOST_SYSTEMS, FullThrustDesign
from rules.fullthrust.design.system_text import read_item
from rules.fullthrust.design.systems import Edition

_EDITIONS = {
    "ft2": "second",
    "2": "second",
    "2nd": "second",
    "2nd-edition": "second",
    "second-edition": "second",
    "fleet-book-1": "fleet-book",
    "fb": "fleet-book",
    "fb1": "fleet-book",
    "fleetbook": "fleet-book",
}
_Boxes = Annotated[int, Field(ge=0, le=GREATEST_MASS)]


def _as_layers(armour: Any) -> Any:
    return armour if isinstance(armour, list) else [armour]


class _FullThrustDesignFile(UserFileModel):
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
    armour: Annotated[tuple[_Boxes, ...], BeforeValidator(_as_layers)] = Field((), max_length=MOST_LAYERS)
    regenerating: Annotated[tuple[_Boxes, ...], BeforeValidator(_as_layers)] = Field((), max_length=MOST_LAYERS)
    stealth: int = Field(0, ge=0, le=2)
    flawed: bool = False
    advanced_drive: bool = False
    power: int = Field(0, ge=0, le=GREATEST_MASS)
    points: int | None = None
    systems: tuple[Annotated[str, AfterValidator(tidy), Field(max_length=120)], ...] = ()


class _LivingDesignFile(_FullThrustDesignFile):
    thrust: int = Field(0, ge=0, le=20)


def read_design(document: Any, place: str) -> FullThrustDesign:
    written = read_as(_LivingDesignFile if section(document, "power") else _FullThrustDesignFile, document, place)
    try:
        plan = _plan(written)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
    if broken := faults(plan):
        raise Refusal(f"{place} breaks the design rules: {'; '.join(broken)}.")
    points = points_of(plan)
    differs = written.points not in (None, points)
    return build(plan, points, notes=(f"its file says {written.points} points; the rules give {points}",) * differs)


def _regenerating(written: _FullThrustDesignFile) -> tuple[int, ...]:
    if not any(written.regenerating):
        return ()
    layers = list(zip(written.armour, written.regenerating, strict=False))
    if len(written.armour) != len(written.regenerating) or any(some > boxes for boxes, some in layers):
        raise Refusal(
            "`regenerating` is how many of the `armour` boxes regenerate, with a number for each layer, "
            "as in `armour = [4, 6]` and `regenerating = [4, 0]`."
        )
    return tuple(some for boxes, some in layers if boxes)


def _plan(written: _FullThrustDesignFile) -> DesignChoices:
    if written.edition is Edition.FLEET_BOOK and written.hull is None:
        raise Refusal("a Fleet Book design needs `hull`, its number of boxes.")
    if written.edition is Edition.SECOND and (written.hull or any(written.armour)):
        raise Refusal('only Fleet Book designs buy `hull` and `armour`. Add `edition = "fleet-book"`, or drop them.')
    if written.edition is Edition.SECOND and written.advanced_drive:
        raise Refusal('only Fleet Book designs have an `advanced-drive`. Add `edition = "fleet-book"`, or drop it.')
    if written.edition is Edition.SECOND and (written.stealth or written.flawed):
        raise Refusal('only Fleet Book designs have `stealth` or are `flawed`. Add `edition = "fleet-book"`.')
    items = [read_item(item, written.edition) for item in written.systems]
    if (fitted := sum(number for number, _, _ in items)) > MOST_SYSTEMS:
        raise Refusal(f"it has {fitted} systems; the most is {MOST_SYSTEMS}.")
    systems = tuple(system for number, system, _ in items for _ in range(number))
    mass, points = (sum(number * cost[part] for number, _, cost in items) for part in (0, 1))
    return DesignChoices(
        **written.model_dump(
            include={"name", "edition", "mass", "thrust", "ftl", "merchant", "base", "tows", "streamlining"}
        ),
        layers=tuple(filter(None, written.armour)),
        regenerating=_regenerating(written),
        stealth=written.stealth,
        flawed=written.flawed,
        advanced_drive=written.advanced_drive,
        power=written.power,
        hull=written.hull or 0,
        systems=systems,
        unlisted=(mass, points),
    )
