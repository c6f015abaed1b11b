"""What happens in a Star Cruiser battle."""

from typing import Literal

from rules.battle.maps.hexes import Hex
from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.model import Task
from rules.starcruiser.ship import Hull


class TablesChosen(Event):
    kind: Literal["cruiser-tables-chosen"] = "cruiser-tables-chosen"
    name: str


class IntruderChosen(Event):
    kind: Literal["intruder-chosen"] = "intruder-chosen"
    side: int
    side_name: str


class PlacedOnHex(Event):
    """Only the copy for the ship's side has its hex, course and speed."""

    kind: Literal["placed-on-hex"] = "placed-on-hex"
    ship: Ref
    motion: tuple[Hex, int, int] | None = None


class SealedValueSet(Event):
    kind: Literal["cruiser-value-set"] = "cruiser-value-set"
    ship: Ref
    field: str
    typed: str


class CrewQualitySet(Event):
    kind: Literal["crew-quality-set"] = "crew-quality-set"
    ship: Ref
    hull: Hull
    cq: int


class HexMovePlanned(Event):
    """Where a saved order would leave its ship."""

    kind: Literal["hex-move-planned"] = "hex-move-planned"
    at: Hex
    course: int
    speed: int


class MoveCutShort(Event):
    """The move that was flown, in place of one that damage has made impossible."""

    kind: Literal["cruiser-move-cut"] = "cruiser-move-cut"
    ship: Ref
    move: HexMove


class NamedUnit(Frozen):
    name: str
    """Of a ship, or of a type of missile or drone."""
    count: int | None = None
    """None for a ship."""


class LaserHit(Frozen):
    effect: Literal["armour", "knocked-out", "critical", "hull", "destroyed", "saved"]
    die: int = 0
    """For armour, or for the location."""
    points: int = 0
    system: str = ""


class LaserShot(Frozen):
    tag: str
    die: int | None = None
    need: int | None = None
    """It and the die would tell the firer's crew quality, so only its own side is given them."""
    hit: LaserHit | None = None


class LasersFired(Event):
    """It tells no hex: both sides can see both parties, and onlookers may be talking to either."""

    kind: Literal["lasers-fired"] = "lasers-fired"
    firer: NamedUnit
    target: NamedUnit
    about: tuple[Ref, ...]
    distance: int
    opportunity: bool
    shots: tuple[LaserShot, ...]


class ShotsRolled(Event):
    """The dice of a `LasersFired`, for the side that fired."""

    kind: Literal["shots-rolled"] = "shots-rolled"
    firer: NamedUnit
    target: NamedUnit
    shots: tuple[LaserShot, ...]


class NoShotAtTarget(Event):
    kind: Literal["cruiser-no-shot"] = "cruiser-no-shot"
    ship: Ref
    target_name: str


class NobodyFired(Event):
    kind: Literal["nobody-fired"] = "nobody-fired"


class HullDamaged(Event):
    kind: Literal["cruiser-hull-damaged"] = "cruiser-hull-damaged"
    ship: Ref
    points: int
    hull: Hull


class DamageControlRolled(Event):
    kind: Literal["cruiser-damage-control"] = "cruiser-damage-control"
    ship: Ref
    system: str
    die: int
    need: int


TaskFailure = Literal["gone", "cannot-split", "no-link"]


class TaskFailed(Event):
    kind: Literal["remote-task-failed"] = "remote-task-failed"
    ship: Ref
    task: Task
    why: TaskFailure


class LaunchCut(Event):
    kind: Literal["launch-cut"] = "launch-cut"
    ship: Ref
    type: str
    ordered: int
    launched: int


class NoStationFree(Event):
    kind: Literal["no-station-free"] = "no-station-free"
    ship: Ref
    type: str


class BlipRoll(Frozen):
    number: int
    die: int
    need: int


class BlipsRolled(Event):
    kind: Literal["blips-rolled"] = "blips-rolled"
    rolls: tuple[BlipRoll, ...]


class BlipIdentified(Event):
    kind: Literal["blip-identified"] = "blip-identified"
    number: int
    ship_names: tuple[str, ...]
    """None for a decoy."""


class DecoyDestroyed(Event):
    kind: Literal["decoy-destroyed"] = "decoy-destroyed"
    flight: NamedUnit


class FighterMoved(Event):
    kind: Literal["cruiser-fighter-moved"] = "cruiser-fighter-moved"
    ship: Ref
    carrier: Ref
    what: Literal["launched", "landed", "no-bay", "stayed"]


class MovingOrderSet(Event):
    """For more than two teams."""

    kind: Literal["moving-order-set"] = "moving-order-set"
    team_names: tuple[str, ...]


class SquadronFormed(Event):
    kind: Literal["squadron-formed"] = "squadron-formed"
    squadron: str
    chits: int
    ship_names: tuple[str, ...]


class ChitDrawn(Event):
    kind: Literal["chit-drawn"] = "chit-drawn"
    squadron: str
    left: int


class LastSquadronActs(Event):
    kind: Literal["last-squadron-acts"] = "last-squadron-acts"


class PickOrdered(Event):
    """A fleet commander's pick, made ahead."""

    kind: Literal["pick-ordered"] = "pick-ordered"
    squadron: str | None
    """None once it is taken back."""


class SquadronPicked(Event):
    kind: Literal["squadron-picked"] = "squadron-picked"
    side: int
    side_name: str
    squadron: str


class PickFailed(Event):
    """The flagship is not In Contact with the squadron."""

    kind: Literal["pick-failed"] = "pick-failed"
    flagship_name: str
    squadron: str


class OutOfContact(Event):
    """The ship misses a repeat activation of its squadron."""

    kind: Literal["out-of-contact"] = "out-of-contact"
    ship: Ref
