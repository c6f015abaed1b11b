"""What happens only in a refereed Full Thrust battle."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen


class WeaponFired(Frozen):
    tag: str
    need: int | None
    faces: tuple[int, ...]
    extra: tuple[int, ...]
    aimed_at: str | None = None
    damage: int | None = None
    """Its share of the attack's. Formats 1 and 2 did not store it."""
    marks: int = 0
    """Its hits that do no damage."""


class Fired(Event):
    kind: Literal["fired"] = "fired"
    ship: Ref
    gunner: Ref | None
    target: Ref
    distance: float
    """As the dice count it."""
    apart: float | None = None
    """The true distance, where the target's defences make that another."""
    screens: int
    through_air: bool = False
    """The screens are an atmosphere's, and not the target's own."""
    weapons: tuple[WeaponFired, ...]
    damage: int
    knocked_out: tuple[str, ...]
    dice_halved: int = 0
    """Those that the target's officers took from the attack before it was rolled."""


class WeaponBurntOut(Event):
    kind: Literal["weapon-burnt-out"] = "weapon-burnt-out"
    ship: Ref
    tag: str


class ReflexFieldRolled(Event):
    """Of the `beams` damage, what is neither taken nor returned is lost. Halves round up, so they may sum to more."""

    kind: Literal["reflex-field-rolled"] = "reflex-field-rolled"
    ship: Ref
    firer: int | None
    die: int
    beams: int
    taken: int
    returned: int


class FireTrimmed(Event):
    """An order to fire that was no longer legal as a whole."""

    kind: Literal["fire-trimmed"] = "fire-trimmed"
    ship: Ref
    refusal: str


class RepairRoll(Frozen):
    system: str
    dice: tuple[int, ...]
    need: int
    done: bool


class RepairsTried(Event):
    kind: Literal["repairs-tried"] = "repairs-tried"
    ship: Ref
    engineer: Ref | None
    jobs: tuple[RepairRoll, ...]
