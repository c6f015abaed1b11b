"""How a FASA ship's power was allocated."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.fasa.power.state import Mode

IdleCause = Literal["locked", "damaged", "inoperable", "grid-out", "rule-off", "charged"]
Shares = tuple[tuple[str, int], ...]
"""The power that goes to movement, shields, weapons and the cloak."""


class ArmedWeapons(Frozen):
    """Weapons or whole banks that are armed alike."""

    tags: tuple[str, ...]
    power: int
    mode: Mode


class PowerAllocated(Event):
    """The receipt of an allocation, as it would be carried out."""

    kind: Literal["power-allocated"] = "power-allocated"
    ship: Ref
    turn: int
    budget: int
    shares: Shares
    movement_points: tuple[int, ...]
    shield_points: tuple[int, ...]
    primary: int | None
    armed: tuple[ArmedWeapons, ...]
    idle: tuple[tuple[IdleCause, tuple[str, ...]], ...]


class AllocationChangedForOwner(Event):
    """Tells a ship's owner that someone else gave its allocation."""

    kind: Literal["allocation-changed"] = "allocation-changed"
    ship: Ref
    by: str


class PowerSealed(Event):
    """Every ship of the side has its allocation."""

    kind: Literal["power-sealed"] = "power-sealed"
    side: int
    side_name: str
    turn: int


class AllocationAdjusted(Event):
    """The base of the events that say how an allocation was carried out, where that is not as given."""

    ship: Ref


class UsualAllocationUsed(AllocationAdjusted):
    kind: Literal["usual-allocation-used"] = "usual-allocation-used"


class PrimaryShieldMoved(AllocationAdjusted):
    kind: Literal["primary-shield-moved"] = "primary-shield-moved"
    was: int
    now: int


class AllocationCut(AllocationAdjusted):
    kind: Literal["allocation-cut"] = "allocation-cut"
    budget: int
    wanted: int
    shares: Shares


class PhaseReadiness(Event):
    """What a ship has as a phase begins, for its own side."""

    kind: Literal["phase-readiness"] = "phase-readiness"
    ship: Ref
    phase: int
    movement_points: int
    shield_points: tuple[int, ...]
    armed: tuple[ArmedWeapons, ...]
