"""Who shot whom. Ships fire and then move, so each arrow joins the outlines of two ships where they were."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import atan2, degrees, dist, sqrt

from bot.pictures.battle_map.brush import Brush, faint, mix
from bot.pictures.battle_map.ship_markers import ShipMarker
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import INK, SPACE, Point, star, towards
from rules.battle.maps.map_view import LineOfFire, MapView

MOST_ARROWS = 10
_CLEAR = 15
"""Pixels between an arrow's end and the middle of a ship."""


def volleys(map_view: MapView) -> list[LineOfFire]:
    """All that one ship fired at another, the heaviest first."""
    damage = Counter[tuple[int, Point, Point]]()
    for line in map_view.fire:
        damage[line.side, line.start, line.end] += line.damage
    return [LineOfFire(side=side, start=start, end=end, damage=n) for (side, start, end), n in damage.most_common()]


def arrows(map_view: MapView) -> list[LineOfFire]:
    """The heaviest volleys, from each side in turn."""
    rank, ranked = Counter[int](), []
    for volley in volleys(map_view):
        rank[volley.side] += 1
        ranked.append(((volley.damage <= 0, rank[volley.side]), volley))
    return [volley for _, volley in sorted(ranked, key=lambda each: each[0])[:MOST_ARROWS]]


def outlines(map_view: MapView, frame: Viewport) -> Iterator[ShipMarker]:
    """The ships at the arrows' ends that have since moved."""
    ends = {end for arrow in arrows(map_view) for end in (arrow.start, arrow.end)}
    for mark in map_view.marks:
        if mark.trail and mark.trail[0] in ends and mark.trail[0] != mark.at:
            hull, (start, onward, *_) = ShipMarker.of(mark, frame), map(frame.pixel, (*mark.trail, mark.at))
            yield replace(hull, at=start, bearing=_bearing(start, onward), radius=0.75 * hull.radius)


def draw_volleys(brush: Brush, map_view: MapView, frame: Viewport, hulls: Sequence[ShipMarker]) -> None:
    """Every ship that was hit has a flash behind it, whether or not the volley has an arrow."""
    hits = {line.end for line in map_view.fire if line.damage > 0}
    for mark, hull in zip(map_view.marks, hulls, strict=True):
        if (*mark.trail, mark.at)[0] in hits:
            draw_hit(brush, hull.at, hull.radius)
    for hull in outlines(map_view, frame):
        brush.fill(hull.outline, SPACE)
        brush.loop(hull.outline, mix(SPACE, colour(hull.side), 0.8), 2)
    for arrow in reversed(arrows(map_view)):
        start, end = frame.pixel(arrow.start), frame.pixel(arrow.end)
        bearing, clear = _bearing(start, end), min(_CLEAR, dist(start, end) / 4)
        # Each keeps to its right, so that two ships that fire on each other have an arrow each.
        start, end = (towards(point, bearing + 90, 6) for point in (start, end))
        draw_fire(brush, towards(start, bearing, clear), towards(end, bearing, -clear), arrow.side, arrow.damage)


def draw_hit(brush: Brush, at: Point, radius: float) -> None:
    brush.fill(star(at, radius + 7, radius * 0.55, 8), faint(INK, 0.6))


def draw_fire(brush: Brush, start: Point, end: Point, side: int, damage: int) -> None:
    """Thicker for more damage, and dashed for a miss."""
    bearing, weight = _bearing(start, end), min(6, 1.2 + sqrt(max(0, damage)))
    ink, head = colour(side) if damage > 0 else mix(SPACE, colour(side), 0.55), 10 + 2.2 * weight
    shaft = [start, towards(end, bearing, -0.8 * min(head, dist(start, end)))]
    if damage > 0:
        brush.stroke(shaft, ink, weight)
    else:
        brush.dashes(shaft, ink, 1.5, dash=6, gap=6)
    brush.fill([end, towards(end, bearing + 157, head), towards(end, bearing - 157, head)], ink)


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1]))
