"""A ship's mark: its shape tells its size, and its finish tells its state."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import cos, radians, sin

from bot.pictures.battle_map.brush import Brush, faint, mix
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import DIM, INK, SPACE, Box, Point, star, towards
from rules.battle.maps.map_view import MapShip, PlannedMove
from rules.core.ships import State

DEGREES_A_POINT = 30
WRECKS = (State.DESTROYED, State.EXPLODED, State.SCRAPPED)

_TOW_LINE = 14
_RADII = (14, 19, 24, 30)
_STARBOARD_HALVES: tuple[tuple[Point, ...], ...] = (
    ((0, 1), (0.62, -0.75), (0, -0.35)),
    ((0, 1), (0.3, 0.1), (0.3, -0.3), (0.55, -0.8), (0, -0.62)),
    ((0, 1), (0.27, 0.5), (0.2, 0.1), (0.5, -0.3), (0.5, -0.85), (0.22, -0.65), (0, -0.65)),
    ((0, 1), (0.36, -0.1), (0.36, -0.25), (0.5, -0.4), (0.5, -0.86), (0.24, -0.86), (0.2, -0.66), (0, -0.66)),
)
"""From bow to stern, within a circle of radius 1."""


@dataclass(frozen=True)
class ShipMarker:
    """In pixels and degrees."""

    at: Point
    bearing: float
    size: int
    radius: float
    side: int
    state: State = State.ACTIVE
    velocity: int = 0
    base: bool = False
    cloaked: bool = False
    tug: Point | None = None
    """Where its tow line starts."""
    drift: float = 0
    """How far clockwise of its bow it is travelling."""

    @classmethod
    def of(cls, mark: MapShip, frame: Viewport) -> "ShipMarker":
        shrink = max(0.62, min(1, 1.08 - frame.ships / 130))
        radius = _RADII[mark.size] * shrink
        bearing = mark.facing * DEGREES_A_POINT
        at = frame.pixel(mark.at)
        return cls(
            at,
            bearing,
            mark.size,
            radius,
            mark.side,
            mark.state,
            mark.velocity,
            mark.base,
            mark.cloaked,
            drift=drift_of(mark),
        )

    def moved(self, to: Point) -> "ShipMarker":
        return replace(self, at=to)

    @property
    def box(self) -> Box:
        return Box.around(self.at, 2 * self.radius)

    @property
    def outline(self) -> list[Point]:
        if self.base:
            return [towards(self.at, self.bearing + 60 * n, 0.85 * self.radius) for n in range(6)]
        half = _STARBOARD_HALVES[self.size]
        across, ahead = (self.radius * f(radians(self.bearing)) for f in (cos, sin))
        whole = (*half, *((-x, y) for x, y in reversed(half)))
        return [(self.at[0] + x * across + y * ahead, self.at[1] + x * ahead - y * across) for x, y in whole]

    @property
    def course(self) -> float:
        return self.bearing + self.drift

    @property
    def arrow_reach(self) -> float:
        """How far its arrow reaches. To scale, a fleet's arrows would hide everything else."""
        moving = self.velocity and self.state not in WRECKS
        return self.radius * (1 + arrow_length(self.velocity) / _RADII[self.size]) if moving else 0


def drift_of(motion: MapShip | PlannedMove) -> float:
    return (motion.course - motion.facing) * DEGREES_A_POINT


def markers_of(marks: Sequence[MapShip], frame: Viewport) -> list[ShipMarker]:
    return in_tow(marks, [ShipMarker.of(mark, frame) for mark in marks])


def tugs(marks: Sequence[MapShip]) -> dict[int, int]:
    """For each mark in tow, that of its tug, by their places in the list."""
    places = {mark.ship.id: n for n, mark in enumerate(marks)}
    return {n: places[mark.towed_by] for n, mark in enumerate(marks) if mark.towed_by in places}


def in_tow(marks: Sequence[MapShip], hulls: Sequence[ShipMarker]) -> list[ShipMarker]:
    """A tow shares its tug's spot, so it is drawn astern. Several fan out."""
    moved, tows = list(hulls), Counter[int]()
    for n, place in tugs(marks).items():
        tug, earlier = hulls[place], tows[place]
        tows[place] += 1
        astern = tug.bearing + 180 + 55 * ((earlier + 1) // 2) * (-1) ** earlier
        at = towards(tug.at, astern, 0.7 * tug.radius + hulls[n].radius + _TOW_LINE)
        moved[n] = replace(hulls[n], at=at, bearing=astern - 180, velocity=0, tug=tug.at)
    return moved


def draw_tow(brush: Brush, start: Point, end: Point) -> None:
    brush.stroke([start, end], INK, 4)


def arrow_length(velocity: int) -> float:
    return 12 + 2 * min(velocity, 20)


def draw_heading(brush: Brush, hull: ShipMarker) -> None:
    if hull.arrow_reach:
        start = towards(hull.at, hull.course, hull.radius)
        brush.arrow(start, hull.course, hull.arrow_reach - hull.radius, faint(colour(hull.side), 0.85))


def draw_marker(brush: Brush, hull: ShipMarker) -> None:
    ink, outline = colour(hull.side), hull.outline
    if hull.state is State.EXPLODED:
        brush.fill(star(hull.at, hull.radius, hull.radius * 0.4, 8), mix(SPACE, ink, 0.8))
        brush.disc(Box.around(hull.at, hull.radius * 0.5), SPACE)
        return
    # A dark rim parts a ship from those beneath it.
    brush.loop(outline, SPACE, 4)
    if hull.state is State.ACTIVE:
        _afloat(brush, hull)
    elif hull.state is State.WITHDRAWN:
        brush.fill(outline, mix(SPACE, ink, 0.35))
    elif hull.state in WRECKS:
        brush.fill(outline, mix(SPACE, DIM, 0.45))
        brush.cross(Box.around(hull.at, hull.radius * 1.15), ink, 3.5)
    else:
        brush.fill(outline, SPACE)
        brush.loop(outline, ink, 2)
        if hull.state is State.SURRENDERED:
            _white_flag(brush, hull)
        else:
            brush.slash(Box.around(hull.at, hull.radius * 1.15), ink, 2.5)


def _afloat(brush: Brush, hull: ShipMarker) -> None:
    ink, outline = colour(hull.side), hull.outline
    if hull.cloaked:
        brush.fill(outline, mix(SPACE, ink, 0.3))
        brush.dashes([*outline, outline[0]], ink, 2, dash=3.5, gap=4)
        brush.ring(hull.at, hull.radius, faint(ink, 0.35), 3)
    else:
        brush.fill(outline, ink)
    if hull.base:
        brush.disc(Box.around(hull.at, 0.9 * hull.radius), SPACE)
        brush.disc(Box.around(hull.at, 0.4 * hull.radius), mix(SPACE, ink, 0.5) if hull.cloaked else ink)


def draw_ghost(brush: Brush, hull: ShipMarker) -> None:
    brush.fill(hull.outline, mix(SPACE, colour(hull.side), 0.4))
    brush.loop(hull.outline, INK, 1.5)


def _white_flag(brush: Brush, hull: ShipMarker) -> None:
    (x, y), size = hull.at, hull.radius
    brush.line((x, y + size * 0.3), (x, y - size * 0.9), INK, 2)
    brush.shade(Box(x, y - size * 0.9, size * 0.8, size * 0.55), INK)
