"""A Full Thrust design, and the classes of ship."""

from functools import cache
from typing import ClassVar, Literal

from pydantic import Field

from rules.core import data
from rules.core.files.decoding import UserFileModel
from rules.core.ships import Design
from rules.fullthrust.design.systems import Edition, System

GAME = "full-thrust"
GREATEST_MASS = 1000
MOST_SYSTEMS = 200
MOST_LAYERS = 10


class ShipClass(UserFileModel):
    name: str
    up_to: int
    berths: int
    rows: int = 4
    firecons: int = 0
    parties: int = 0
    drive: float = 0


class DesignRules(UserFileModel):
    """One edition's design rules. Those with a default are the second edition's alone."""

    most_screens: int
    classes: tuple[ShipClass, ...]
    merchant: ShipClass
    fighters: dict[str, int]
    merchant_systems: tuple[str, ...] = ()
    most_thrust: int = 0
    supership_step: int = 0

    def class_of(self, mass: int, merchant: bool = False) -> ShipClass:
        return self.merchant if merchant else next(size for size in self.classes if mass <= size.up_to)


@cache
def design_rules(edition: Edition) -> DesignRules:
    return DesignRules(**data.table("shipyard")[edition])


class FullThrustDesign(Design):
    kind: Literal["full-thrust-design"] = "full-thrust-design"
    game: ClassVar[str] = GAME
    edition: Edition
    ship_class: str
    """Such as `cruiser`, or whatever its file called it."""
    merchant: bool = False
    base: bool = False
    """Dug into a planet, which is armour without end."""
    tows: int = 0
    """The mass of other ships that a tug can take with it."""
    streamlining: str = "none"
    thrust: int
    rows: tuple[int, ...] = Field(min_length=1)
    armour: int = 0
    layers: tuple[int, ...] = ()
    """The armour's boxes from the outside in, if it has more than one layer."""
    regenerating: tuple[int, ...] = ()
    """How many of each layer's boxes regenerate, if any do."""
    stealth: int = Field(0, ge=0, le=2)
    """The level of its hull."""
    flawed: bool = False
    advanced_drive: bool = False
    power: int = 0
    """Of a living ship's generators. Its `thrust` is what all of that would buy."""
    crew_factors: int = 0
    """A Fleet Book ship's damage control parties. A second-edition ship has its parties as systems."""
    systems: tuple[System, ...] = Field(max_length=MOST_SYSTEMS + 30)
    notes: tuple[str, ...] = ()
    """Whatever its file said that the bot keeps but does not act on."""
    builder_file: str = ""
    """The Ship Builder's JSON, less its name and drawing, if it has anything that is not played as it says."""

    @property
    def hull(self) -> int:
        return sum(self.rows)

    @property
    def in_bays(self) -> int:
        """The mass of other ships that a tender's bays hold."""
        return sum(system.load for system in self.systems if system.type == "tender-bay")

    @property
    def carries(self) -> int:
        """The mass of other ships that it can have attached, as a tug and as a tender."""
        return self.tows + self.in_bays

    @property
    def armour_layers(self) -> tuple[int, ...]:
        return self.layers or (self.armour,) * bool(self.armour)

    def turning(self, thrust: int) -> int:
        """How much of a thrust rating may be used to turn."""
        return thrust if self.advanced_drive else self.edition.turning(thrust)

    @property
    def berths(self) -> int:
        return design_rules(self.edition).class_of(self.mass, self.merchant).berths

    @property
    def unknown_systems(self) -> list[str]:
        return list(dict.fromkeys(system.name for system in self.systems if not system.known))
