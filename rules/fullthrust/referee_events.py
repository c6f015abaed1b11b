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


class Fired(Event):
    kind: Literal["fired"] = "fired"
    ship: Ref
    gunner: Ref | None
    target: Ref
    distance: float
    screens: int
    through_air: bool = False
    """The screens are an atmosphere's, and not the target's own."""
    weapons: tuple[WeaponFired, ...]
    damage: int
    knocked_out: tuple[str, ...]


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
