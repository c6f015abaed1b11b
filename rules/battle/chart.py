"""A battle as its map shows it. Distances are in MU, +y is course 12 and +x is course 3."""

from typing import Literal

from rules.core.events import Ref
from rules.core.model import Frozen, Tagged
from rules.core.ships import State

Point = tuple[float, float]


class Edges(Frozen):
    """The table's."""

    left: float
    bottom: float
    right: float
    top: float

    def hold(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.bottom <= point[1] <= self.top


class Body(Frozen):
    """An asteroid or a planet."""

    name: str
    at: Point
    diameter: float
    course: int = 12
    velocity: int = 0


class Mark(Frozen):
    ship: Ref
    tag: str
    """Such as F2: unique on the chart, and given in the text beside it."""
    side: int
    """An index into the chart's `sides`."""
    size: int
    """From 0 for small craft to 3 for a capital ship."""
    at: Point
    course: int
    velocity: int
    state: State
    condition: str
    hull: float
    """The share of it that is left."""
    trail: tuple[Point, ...] = ()
    """Where its last move began and turned, which is followed by `at`."""


class LineOfFire(Frozen):
    """Ships fire and then move, so these join the starts of their trails."""

    side: int
    start: Point
    end: Point
    damage: int


class Sector(Frozen):
    """Where a ship's weapons reach, in degrees clockwise from its bow. `start` may be negative."""

    start: float
    end: float
    reach: float


class Plot(Frozen):
    """A course that is ordered and not yet flown, with the arcs that the ship will have at its end."""

    ship: int
    path: tuple[Point, ...]
    course: int
    velocity: int
    sectors: tuple[Sector, ...]
    targets: tuple[Point, ...] = ()
    """What it is ordered to fire on before it moves."""


class Chart(Tagged):
    kind: Literal["chart"] = "chart"
    title: str
    sides: tuple[str, ...]
    edges: Edges
    marks: tuple[Mark, ...]
    bodies: tuple[Body, ...] = ()
    fire: tuple[LineOfFire, ...] = ()
    plots: tuple[Plot, ...] = ()
