"""Reading a FASA design from a file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from string import ascii_lowercase
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from rules.core.english import listed
from rules.core.files.decoding import Name, Text, UserFileModel, Word, read_as
from rules.core.names import fold, quoted, slug
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.fasa import arcs
from rules.fasa.charts.charts import Letter, charts_of
from rules.fasa.design import kinshaya_limits
from rules.fasa.design.design import USUAL_RATING, FasaDesign, Globe, Module, Mount, Sort

MOST_WEAPONS = 60
NEW_CREWS = range(40, 51)
_TORPEDOES = ("edt", "disruptor_missile", "plasma_missile", "pulse_torpedo")
_FIXED: dict[str | None, dict[str, Any]] = {"epb": {"power": 3}, "edt": {"power": 10, "chart": "U"}}
"""What the rules lay down, and a file need not say."""
_Percent = Annotated[int, Field(ge=1, le=100)]


def _arcs_by(parse: Callable[[str], str]) -> BeforeValidator:
    def read(value: Any) -> str:
        try:
            return parse(" ".join(map(str, value)) if isinstance(value, list) else str(value))
        except Refusal as refusal:
            raise ValueError(f"will not do: {str(refusal).rstrip('.')}") from None

    return BeforeValidator(read)


def _ratio(value: Any) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"\s*([1-9][0-9]?)\s*(?:[/:]\s*([1-9][0-9]?))?\s*", str(value))):
        raise ValueError(f'should be power/points, such as "3/1", not {quoted(str(value))}')
    return int(parts[1]), int(parts[2] or 1)


def _shield_ratio(value: Any) -> int:
    power, points = _ratio(value)
    if str(value).strip().isdigit():
        return power
    if power != 1:
        raise ValueError(f'should be the points that 1 power buys, such as "1/2", not {quoted(str(value))}')
    return points


class _Weapon(UserFileModel):
    name: Name | None = None
    sort: Annotated[Sort, Word] | None = Field(None, alias="kind")
    module: Annotated[Module, BeforeValidator(lambda word: slug(str(word)).replace("-", "_"))] | None = None
    arcs: Annotated[str, _arcs_by(arcs.parse_arcs)]
    chart: Letter | None = None
    power: int | None = Field(None, ge=1, le=99)
    damage: int = Field(0, ge=0, le=200)
    table: Name | None = None
    bonus: tuple[Annotated[int, Field(ge=0, le=99)], ...] = Field((0, 0, 0), min_length=3, max_length=3)
    heavy: bool = False
    quadrant: Annotated[str, _arcs_by(arcs.parse_quadrant)] | None = None
    bank: int = Field(1, ge=1, le=4)
    count: int = Field(1, ge=1, le=MOST_WEAPONS)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if fault := next(self._faults(), None):
            raise ValueError(fault)
        return self

    @property
    def _sort(self) -> Sort:
        return self.sort or ("plasma" if self.table else "torpedo" if self.module in _TORPEDOES else "beam")

    @property
    def _quadrant(self) -> str | None:
        heavy = self.heavy or self.module in ("heavy_phaser", "heavy_disruptor")
        if self.module == "heavy_phaser" and self.arcs not in arcs.QUADRANTS:
            return self.quadrant or self.arcs[0]
        return self.quadrant or (self.arcs if heavy else None)

    def _faults(self) -> Iterator[str]:
        fixed = _FIXED.get(self.module, {})
        for name in ("power", "chart"):
            if (given := getattr(self, name)) is None and name not in fixed:
                yield f"needs a `{name}`"
            elif given is not None and fixed.get(name, given) != given:
                yield f"is an {self.module}, whose `{name}` is always {fixed[name]}"
        if self.module and (self._sort != "beam") != (self.module in _TORPEDOES):
            yield f"is a {self.module}, so it cannot be a {self._sort}"
        if (self._sort == "plasma") != bool(self.table):
            yield "needs both of `kind` plasma and a plasma `table`, or neither"
        fixed_damage = self.module == "epb" or (self._sort == "torpedo" and self.module != "edt")
        if fixed_damage != bool(self.damage):
            yield "needs a `damage`" if fixed_damage else "takes no `damage`: its power or its table sets that"
        if any(self.bonus) and (self._sort != "beam" or self.module == "epb"):
            yield "has a fixed yield, so it takes no `bonus`"
        yield from self._faults_of_arcs()

    def _faults_of_arcs(self) -> Iterator[str]:
        if self.module == "heavy_disruptor" and len(self.arcs) > 1:
            yield f"is a heavy disruptor, which has exactly one arc, not {arcs.shown(self.arcs)}"
        if self._quadrant and (self._quadrant not in arcs.QUADRANTS or not set(self._quadrant) <= set(self.arcs)):
            yield f"is heavy, so it needs a `quadrant` within its arcs, {arcs.shown(self.arcs)}"

    def mounts(self, bank: str) -> Iterator[Mount]:
        usual = self.module.replace("_", " ") if self.module else self._sort
        given = self.model_dump(include={"module", "arcs", "chart", "power", "damage", "table", "bonus"})
        for letter in ascii_lowercase[: self.bank]:
            yield Mount(
                tag=bank + letter * (self.bank > 1),
                name=self.name or (usual.upper() if self.module in _FIXED else usual.capitalize()),
                sort=self._sort,
                quadrant=self._quadrant,
                **given | _FIXED.get(self.module, {}),
            )


class _FasaDesignFile(UserFileModel):
    name: Name
    game: str = "fasa"
    race: Text = Field("", max_length=30)
    points: int = Field(0, ge=0, le=100_000)
    superstructure: int = Field(ge=1, le=999)
    damage_chart: Letter = "A"
    warp: int = Field(ge=0, le=999)
    impulse: int = Field(ge=0, le=999)
    movement_ratio: Annotated[tuple[int, int], BeforeValidator(_ratio)]
    shield_ratio: Annotated[int, BeforeValidator(_shield_ratio)]
    shield_max: int = Field(ge=0, le=99)
    armour: int | None = Field(None, ge=0, le=99)
    efficiency: _Percent = USUAL_RATING
    captain: _Percent = USUAL_RATING
    tactical: _Percent = USUAL_RATING
    cloak: int = Field(0, ge=0, le=999)
    engines: int = Field(2, ge=1, le=9)
    stress: Text = Field("", pattern=r"^([A-Za-z]( ?/ ?[A-Za-z])?)?$")
    globe: Annotated[Globe, Word] | None = None
    weapon: tuple[_Weapon, ...] = Field((), max_length=MOST_WEAPONS)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (weapons := sum(weapon.count * weapon.bank for weapon in self.weapon)) > MOST_WEAPONS:
            raise ValueError(f"has {weapons} weapons; the most is {MOST_WEAPONS}")
        if slug(self.race) == "kinshaya" and self.globe is None:
            raise ValueError(f"is Kinshaya, so it needs a `globe`: one of {', '.join(get_args(Globe))}")
        return self

    def mounts(self) -> Iterator[Mount]:
        numbers: Counter[str] = Counter()
        for weapon in (each for each in self.weapon for _ in range(each.count)):
            letter = weapon._sort[0].upper()
            numbers[letter] += 1
            yield from weapon.mounts(f"{letter}{numbers[letter]}")


def read_design(document: Any, place: str) -> FasaDesign:
    written = read_as(_FasaDesignFile, document, place)
    usual_armour = kinshaya_limits.ARMOUR if written.globe else 0
    design = FasaDesign(
        **written.model_dump(exclude={"game", "weapon", "engines", "armour", "stress"}),
        armour=usual_armour if written.armour is None else written.armour,
        stress=written.stress.upper().replace(" ", ""),
        mounts=tuple(written.mounts()),
    )
    if design.globe and (fault := next(kinshaya_limits.faults(design, written.engines), None)):
        raise Refusal(f"{place}: a Kinshaya {design.globe} {fault}.")
    return design


def remarks(campaign: Campaign, design: FasaDesign) -> Iterator[str]:
    """What the umpire should know before it fights."""
    if design.efficiency not in NEW_CREWS:
        yield f"crew efficiency {design.efficiency}%, where a new crew has {NEW_CREWS[0]}% to {NEW_CREWS[-1]}%"
    charts = charts_of(campaign)
    missing = [f"firing chart {mount.chart}" for mount in design.mounts if mount.chart not in charts.firing]
    missing += [f"damage chart {design.damage_chart}"] * (design.damage_chart not in charts.location)
    plasma = {fold(name) for name in charts.plasma}
    missing += [f"plasma table {m.table}" for m in design.mounts if m.table and fold(m.table) not in plasma]
    if missing:
        yield f"needs {listed(dict.fromkeys(missing), most=6)}, which the umpire has yet to load"
