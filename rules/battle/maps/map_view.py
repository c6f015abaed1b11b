"""A battle as its map shows it. Distances are in MU, +y is course 12 and +x is course 3."""

from typing import Literal

from rules.core.events import Ref
from rules.core.model import Frozen, Tagged
from rules.core.ships import State

Point = tuple[float, float]
Edge = Literal["left", "right", "bottom", "top"]


class Edges(Frozen):
    """The table's."""

    left: float
    bottom: float
    right: float
    top: float

    def hold(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.bottom <= point[1] <= self.top


class Body(Frozen):
    """An asteroid or a planet, which are solid; or a meteor swarm or a dust cloud, which are not."""

    name: str
    at: Point
    diameter: float
    course: int = 12
    velocity: int = 0
    sort: Literal["asteroid", "planet", "swarm", "dust"] = "asteroid"
    gravity: float | None = None
    """At the surface, in m/s²."""
    atmosphere: bool = False
    splash_limit: int | None = None
    splash_penalty: int = 0

    @property
    def solid(self) -> bool:
        return self.sort in ("asteroid", "planet")

    @property
    def orbit(self) -> float | None:
        """The radius of a planet's orbit, which is twice its own. One that drifts has none."""
        return self.diameter if self.sort == "planet" and not self.velocity else None


class Zone(Frozen):
    """A place that the objective names: a circle, or the line through `at` past which ships leave by an edge."""

    name: str
    at: Point
    radius: float = 0
    edge: Edge | None = None


class Token(Frozen):
    """Something on the table that is not a ship."""

    name: str
    side: int
    sort: Literal["fighters", "missile", "salvo", "mine", "blast", "bolt"]
    at: Point
    course: int
    label: str = ""
    """A few characters to draw beside it, such as the strength of a fighter group."""
    detail: str = ""
    """For the text beside the map."""
    trail: tuple[Point, ...] = ()
    radius: float = 0
    """A blast is a disc of this size that has swept along its trail. A mine or a salvo strikes within it."""


class ShipRemark(Frozen):
    """Something about a ship's situation, for the text beside the map."""

    what: Literal["cloaked", "in-orbit", "landed", "towed", "jumping", "alert", "vector", "rolled"]
    name: str = ""
    """Of the planet or the tug; the alert's id; or a vector ship's facing."""


class AbsentShip(Frozen):
    """One that is still in the battle, and not on this map."""

    name: str
    why: Literal["cloaked", "arriving", "off-the-table"]
    returns_on: int | None = None


class MapShip(Frozen):
    ship: Ref
    tag: str
    """Such as F2: unique on the map, and given in the text beside it."""
    side: int
    """An index into the map's `sides`."""
    size: int
    """From 0 for small craft to 3 for a capital ship."""
    at: Point
    facing: int
    course: int | float
    """Its direction of travel, by the clock."""
    velocity: int
    state: State
    condition: str
    hull: float
    """The share of it that is left."""
    base: bool = False
    cloaked: bool = False
    """Only on a map for its own side, or for one that has detected it."""
    alert: Literal["white", "green", "yellow-one", "yellow-two", "red"] = "red"
    towed_by: int | None = None
    """The id of its tug, which is on the same spot."""
    remarks: tuple[ShipRemark, ...] = ()
    remark: str = ""
    """The same in words, as formats 1 and 2 stored it."""
    trail: tuple[Point, ...] = ()
    """Where its last move began and turned, which is followed by `at`."""
    holds_to: Point | None = None
    """Where it will be after another move, if it is under way and holds on."""


class LineOfFire(Frozen):
    """Ships fire and then move, so these join the starts of their trails."""

    side: int
    start: Point
    end: Point
    damage: int


class FireArc(Frozen):
    """Where a ship's weapons reach, in degrees clockwise from its bow. `start` may be negative."""

    start: float
    end: float
    reach: float


class PlannedMove(Frozen):
    """A move that is ordered and not yet flown, with the arcs that the ship will have at its end."""

    ship: int
    path: tuple[Point, ...]
    facing: int
    course: int | float
    velocity: int
    sectors: tuple[FireArc, ...]
    targets: tuple[Point, ...] = ()
    """What it is ordered to fire on before it moves."""
    placed: tuple[Token, ...] = ()
    """Where it is ordered to put fighters and ordnance, each with a trail from where it starts."""
    reachable: tuple[Point, ...] = ()
    """Every place at which a legal move would end."""
    band: float = 12
    """The depth of a range band."""


class MapView(Tagged):
    kind: Literal["chart"] = "chart"
    title: str
    sides: tuple[str, ...]
    colours: tuple[int, ...] = ()
    """For each of `sides`, its place among all of the campaign's, which gives it its colour and emblem."""
    teams: tuple[int, ...] = ()
    """For each of `sides`, a number that its allies share. Empty if there are no allies."""
    edges: Edges
    marks: tuple[MapShip, ...]
    bodies: tuple[Body, ...] = ()
    zones: tuple[Zone, ...] = ()
    tokens: tuple[Token, ...] = ()
    fire: tuple[LineOfFire, ...] = ()
    plots: tuple[PlannedMove, ...] = ()
    absent: tuple[AbsentShip, ...] = ()

    def are_enemies(self, one: MapShip, other: MapShip) -> bool:
        return self.teams[one.side] != self.teams[other.side] if self.teams else one.side != other.side
