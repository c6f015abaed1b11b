"""What happens to ships as they move, leave the table and use FTL."""

from typing import Literal

from rules.battle.maps.map_view import Point
from rules.core.events import Event, Ref
from rules.fullthrust.table.movement import Move


class MoveTrimmed(Event):
    """An order that damage has made illegal is flown as nearly as it can be."""

    kind: Literal["move-trimmed"] = "move-trimmed"
    ship: Ref
    refusal: str
    ordered: Move
    flown: Move


class HelmTaken(Event):
    kind: Literal["helm-taken"] = "helm-taken"
    ship: Ref
    card: str
    """The id of the event that steers it."""
    move: Move


class ShipRolled(Event):
    kind: Literal["ship-rolled"] = "ship-rolled"
    ship: Ref
    upside_down: bool


class RamTried(Event):
    """Each pair has the rammer's number first."""

    kind: Literal["ram-tried"] = "ram-tried"
    ship: Ref
    target: Ref
    result: Literal["too-far", "refused", "misses", "hits"]
    need: int
    die: int = 0
    """For the crew to obey."""
    totals: tuple[int, ...] = ()
    """A die plus thrust."""
    faces: tuple[int, ...] = ()
    damage: tuple[int, ...] = ()
    """What each does to the other."""


class CollisionRolled(Event):
    kind: Literal["collision-rolled"] = "collision-rolled"
    ship: Ref
    body: str
    need: int
    die: int | None
    """None if no roll could save it."""


class DustLockRolled(Event):
    kind: Literal["dust-lock-rolled"] = "dust-lock-rolled"
    ship: Ref
    target: str
    need: int
    die: int


class LeftTheTable(Event):
    """On `need` or more it is away for as many turns as the die shows. Otherwise it is gone."""

    kind: Literal["left-the-table"] = "left-the-table"
    ship: Ref
    need: int
    die: int


class ReturnedToTable(Event):
    kind: Literal["returned-to-table"] = "returned-to-table"
    ship: Ref
    at: Point


class FtlDriveUsed(Event):
    kind: Literal["ftl-drive-used"] = "ftl-drive-used"
    ship: Ref
    what: Literal["spins-up", "drive-lost", "jumps", "will-arrive"]


class FtlExitRolled(Event):
    """For a jump made `within` so many MU of something."""

    kind: Literal["ftl-exit-rolled"] = "ftl-exit-rolled"
    ship: Ref
    within: int
    die: int
    result: Literal["fails", "damaged", "destroyed"]


class ArrivedByFtl(Event):
    kind: Literal["arrived-by-ftl"] = "arrived-by-ftl"
    ship: Ref
    at: Point
    scatter: int
    direction: int


class FtlEntryRolled(Event):
    """For an arrival `within` so many MU of something."""

    kind: Literal["ftl-entry-rolled"] = "ftl-entry-rolled"
    ship: Ref
    within: int
    die: int
    second_die: int | None
    damage: int


class CraftLostToFtl(Event):
    kind: Literal["craft-lost-to-ftl"] = "craft-lost-to-ftl"
    craft: str
