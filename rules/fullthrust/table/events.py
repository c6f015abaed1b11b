"""Setting up the table, orbits and landings, tows, and splash damage."""

from typing import Literal

from rules.battle.maps.map_view import Point
from rules.core.events import Event, Ref

EntryResult = Literal["crash-lands", "burns-up", "lost-with-all"]


class ShipPlaced(Event):
    kind: Literal["ship-placed"] = "ship-placed"
    ship: Ref
    at: Point
    course: int
    velocity: int


class BodyPlaced(Event):
    kind: Literal["body-placed"] = "body-placed"
    name: str
    at: Point
    diameter: float


class OrbitChanged(Event):
    kind: Literal["orbit-changed"] = "orbit-changed"
    ship: Ref
    planet: str
    what: Literal["enters", "too-slow", "lands", "takes-off"]


class CrashLanded(Event):
    """It had too little thrust for a safe landing."""

    kind: Literal["crash-landed"] = "crash-landed"
    ship: Ref
    planet: str
    need: int
    thrust: int


class UncontrolledEntryRolled(Event):
    kind: Literal["uncontrolled-entry"] = "uncontrolled-entry"
    ship: Ref
    planet: str
    die: int
    total: int
    result: EntryResult


class TowChanged(Event):
    kind: Literal["tow-changed"] = "tow-changed"
    tug: Ref
    load: Ref
    attached: bool


class LostWithTug(Event):
    kind: Literal["lost-with-tug"] = "lost-with-tug"
    ship: Ref


class SplashCounted(Event):
    kind: Literal["splash-counted"] = "splash-counted"
    side: int
    side_name: str
    planet: str
    damage: int
    over_limit: int | None
    """The planet's limit, if the damage passed it."""
    penalty: int
    """In victory points."""
