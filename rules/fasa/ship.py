"""What everyone at the table knows of a FASA ship: its damage and its crew."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self

from pydantic import Field

from rules.battle.unseen_repairs import UnseenRepairs
from rules.core.model import Frozen, Record
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.charts.charts import Grid
from rules.fasa.design.design import FasaDesign, Mount

Six = tuple[int, int, int, int, int, int]
Perk = Literal["sensors", "repairs", "gunnery", "cloak-detection", "target-selection"]
WeaponState = Literal["operational", "damaged", "repaired", "inoperable"]
BOXES = 5
POINTS_A_BOX = 5
TUNED_POWER = 2


def six(points: int) -> Six:
    return points, points, points, points, points, points


def by_side(points: Iterable[int]) -> Six:
    a, b, c, d, e, f = points
    return a, b, c, d, e, f


def with_side(sides: Six, side: int, points: int) -> Six:
    return by_side(points if n == side else was for n, was in enumerate(sides, 1))


class Track(Frozen):
    """The sensors or a shield generator. A repair puts it back to work, but its boxes stay marked."""

    system: str
    boxes: int = 0
    out: bool = False

    def hit(self, points: int) -> "Track":
        return self.replace(boxes=min(BOXES, self.boxes + max(1, points // POINTS_A_BOX)), out=True)


class CrewChange(Frozen):
    week: int
    what: Literal["gained", "earned", "saved", "not-saved", "suspended", "lost"]
    perks: tuple[Perk, ...] = ()
    number: int = 0
    """The points gained, or the percentage of casualties."""


class Condition(Frozen):
    superstructure: int
    full_superstructure: int
    power: int
    full_power: int
    casualties: int

    @property
    def shown(self) -> str:
        casualties = f", casualties {self.casualties}%" * bool(self.casualties)
        return (
            f"Superstructure {self.superstructure}/{self.full_superstructure}, "
            f"power {self.power}/{self.full_power}{casualties}"
        )


class Crew(Frozen):
    efficiency: int = Field(ge=1, le=100)
    start: int
    captain: int
    tactical: int
    perks: tuple[Perk, ...] = ()
    picks_made: int = 0
    suspended: tuple[Perk, ...] = ()
    casualties: float = Field(0, ge=0, le=100)
    """A percentage, in this battle."""
    changes: tuple[CrewChange, ...] = ()
    """For the gazette."""


class Lock(Frozen):
    target: int
    tick: int
    """When it was gained, or for a cloaked target last renewed."""
    moving: bool = True


class FasaShip(Record):
    """The id is the ship's."""

    kind: Literal["starship"] = "starship"
    may_be_unseen: ClassVar[bool] = True
    design: FasaDesign
    crew: Crew
    armour: Six
    damage: int = Field(0, ge=0)
    warp_lost: int = 0
    impulse_lost: int = 0
    tracks: tuple[Track, ...] = ()
    grids_out: tuple[Grid, ...] = ()
    weapons: tuple[tuple[str, WeaponState], ...] = ()
    cloaked: bool = False
    declared: tuple[str, ...] = ()
    """Plasma disruptors that are set to spread this turn."""
    lock: Lock | None = None
    fell_at: int | None = None
    """The tick in which it was lost, until whose end it may still fire."""
    pods_gone: bool = False
    prepared: tuple[str, ...] = ()
    """Its officers' preparations for this battle."""
    unseen: UnseenRepairs | None = None

    def shown_to(self, side: int | None) -> Self:
        if self.unseen is None or self.unseen.side == side:
            return self
        return self.replace(damage=self.unseen.damage_known(self.damage, self.design.superstructure), unseen=None)

    @classmethod
    def built(cls, id: int, design: FasaDesign) -> "FasaShip":
        crew = Crew(
            efficiency=design.efficiency, start=design.efficiency, captain=design.captain, tactical=design.tactical
        )
        return cls(id=id, design=design, crew=crew, armour=six(design.armour))

    @property
    def superstructure(self) -> int:
        return self.design.superstructure - self.damage

    @property
    def warp(self) -> int:
        return self.design.warp - self.warp_lost

    @property
    def impulse(self) -> int:
        return self.design.impulse - self.impulse_lost

    @property
    def engine_power(self) -> int:
        return self.warp + self.impulse

    @property
    def top_speed(self) -> int:
        """The movement points of a turn with all its engines' power in movement."""
        return sum(self.design.movement_by_phase(self.engine_power))

    @property
    def can_manoeuvre(self) -> bool:
        return "manoeuvre-grid" not in self.grids_out

    @property
    def tuned_power(self) -> int:
        return TUNED_POWER * ("tune-engines" in self.prepared and self.engine_power > 0)

    @property
    def summary(self) -> Condition:
        return Condition(
            superstructure=self.superstructure,
            full_superstructure=self.design.superstructure,
            power=self.engine_power,
            full_power=self.design.warp + self.design.impulse,
            casualties=int(self.crew.casualties),
        )

    @property
    def condition(self) -> str:
        return self.summary.shown

    def track(self, system: str) -> Track:
        return next((track for track in self.tracks if track.system == system), Track(system=system))

    def with_track(self, track: Track) -> "FasaShip":
        return self.replace(tracks=(*(other for other in self.tracks if other.system != track.system), track))

    def can_raise(self, side: int) -> bool:
        return not self.track(generator(side)).out and "shield-grid" not in self.grids_out

    def state_of(self, mount: Mount) -> WeaponState:
        return dict(self.weapons).get(mount.tag, "operational")

    def with_weapon(self, mount: Mount, state: WeaponState) -> "FasaShip":
        return self.replace(weapons=tuple((dict(self.weapons) | {mount.tag: state}).items()))

    def works(self, mount: Mount) -> bool:
        return self.state_of(mount) in ("operational", "repaired")

    def most_power(self, mount: Mount) -> int:
        halved = mount.takes_any_power and self.state_of(mount) == "repaired"
        return max(1, mount.power // 2) if halved else mount.power


def generator(side: int) -> str:
    return f"shield-{side}"


def ship_state_of(campaign: Campaign, ship: Ship) -> FasaShip:
    fasa_ship = campaign.find(FasaShip, ship.id)
    if fasa_ship is None:
        raise Refusal(f"That is a FASA rule, and {ship.name} is not a FASA ship.")
    return fasa_ship
