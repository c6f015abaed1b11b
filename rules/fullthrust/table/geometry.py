"""The table's geometry. Course 12 is +y and course 3 is +x."""

from collections.abc import Sequence
from math import atan2, cos, degrees, dist, radians, sin

from rules.battle.maps.map_view import Body, Point
from rules.fullthrust.design.systems import Edition

FULL_CIRCLE = 12
TOLERANCE = 1e-6
"""Computed positions land exactly on arcs' and bands' limits often, but for rounding."""


def _step(course: float) -> Point:
    return round(sin(radians(30 * course)), 15), round(cos(radians(30 * course)), 15)


_STEPS: dict[float, Point] = {course: _step(course) for course in range(FULL_CIRCLE)}


def turned(course: int, points: int) -> int:
    """Starboard adds and port subtracts, round the clock."""
    return (course + points - 1) % 12 + 1


def ahead(point: Point, course: float, distance: float) -> Point:
    x, y = _STEPS.get(course % 12) or _step(course)
    return point[0] + x * distance, point[1] + y * distance


def bearing(origin: Point, facing: float, target: Point) -> float:
    """Degrees from the bow: to starboard up to 180, and to port below 0. A ship on the same spot is dead ahead."""
    x, y = target[0] - origin[0], target[1] - origin[1]
    if abs(x) + abs(y) < TOLERANCE:
        return 0
    return (degrees(atan2(x, y)) - 30 * facing + 180) % 360 - 180


def course_to(origin: Point, target: Point) -> int:
    return turned(12, round(bearing(origin, 12, target) / 30))


def arc_of(off_the_bow: float, edition: Edition) -> str:
    """A target on a boundary is in the arc nearer the bow."""
    arcs = edition.arcs
    width = 360 / len(arcs)
    steps = int((abs(off_the_bow) + width / 2 - TOLERANCE) // width)
    return arcs[steps if off_the_bow > 0 else -steps]


def within(distance: float, limit: float) -> bool:
    return distance <= limit + TOLERANCE


def passes_within(path: Sequence[Point], centre: Point, radius: float) -> bool:
    """Whether a path of one point or more enters the disc. Grazing its edge does not count."""
    (ax, ay), (x, y), limit = path[0], centre, radius - TOLERANCE
    for bx, by in path[1:]:
        dx, dy = bx - ax, by - ay
        along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) if dx or dy else 0
        if along < 1 and dist((ax + dx * along, ay + dy * along) if along > 0 else (ax, ay), centre) < limit:
            return True
        ax, ay = bx, by
    return dist((ax, ay), centre) < limit


def in_the_way(bodies: Sequence[Body], path: Sequence[Point]) -> list[Body]:
    return [body for body in bodies if body.solid and passes_within(path, body.at, body.diameter / 2)]


def shown(point: Point) -> str:
    """`4.3, 7.5`, and never `-0.0`."""
    return ", ".join(f"{round(part, 1) + 0:.1f}" for part in point)
