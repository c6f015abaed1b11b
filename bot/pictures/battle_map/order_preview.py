"""Orders not yet flown: the course, the arcs at its end and the targets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from bot.pictures.battle_map.brush import Brush, faint
from bot.pictures.battle_map.ship_markers import DEGREES_A_POINT, ShipMarker, draw_ghost, draw_heading, drift_of
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.battle_map.tokens import draw_reach, draw_sign
from bot.pictures.battle_map.viewport import MOST_TO_SCALE, Viewport
from bot.pictures.canvas import INK, Point, towards
from rules.battle.maps.map_view import FireArc, MapView, PlannedMove

_FAN = 68
_SIGHT = 24


@dataclass(frozen=True)
class Course:
    plot: PlannedMove
    path: list[Point]
    ghost: ShipMarker


def courses(map_view: MapView, frame: Viewport) -> Iterator[Course]:
    marks = {mark.ship.id: mark for mark in map_view.marks}
    for plot in map_view.plots:
        if mark := marks.get(plot.ship):
            path = [frame.pixel(point) for point in (mark.at, *plot.path)]
            bearing = plot.facing * DEGREES_A_POINT
            yield Course(
                plot,
                path,
                replace(
                    ShipMarker.of(mark, frame),
                    at=path[-1],
                    bearing=bearing,
                    velocity=plot.velocity,
                    drift=drift_of(plot),
                ),
            )


def draw_arcs(brush: Brush, plotted: Sequence[Course], frame: Viewport) -> None:
    for course in plotted:
        sectors, ink = dict.fromkeys(course.plot.sectors), colour(course.ghost.side)
        longest = max((sector.reach for sector in sectors), default=0)
        if longest <= 0:
            continue
        if len(plotted) <= MOST_TO_SCALE:
            zoom, opacity = frame.zoom, 0.24 / len(plotted)
        else:
            zoom, opacity = min(frame.zoom, _FAN / longest), 0.3
        for sector in sectors:
            wedge = _wedge(course.ghost, sector, zoom)
            brush.fill(wedge, faint(ink, opacity / max(2, len(sectors))))
            brush.loop(wedge, faint(ink, 0.4), 1)


def draw_courses(brush: Brush, plotted: Sequence[Course], frame: Viewport) -> None:
    for course in plotted:
        for target in map(frame.pixel, course.plot.targets):
            draw_aim(brush, course.path[0], target)
        for token in course.plot.placed:
            draw_reach(brush, token, frame)
            draw_sign(brush, token.sort, frame.pixel(token.at), token.course * DEGREES_A_POINT, token.side)
    for course in plotted:
        brush.dashes(course.path, colour(course.ghost.side), 3.5)
        draw_heading(brush, course.ghost)
        draw_ghost(brush, course.ghost)


def draw_aim(brush: Brush, start: Point, target: Point, sight: float = _SIGHT) -> None:

    brush.dashes([start, target], faint(INK, 0.8), 2, dash=2.5, gap=5)
    brush.ring(target, sight, INK, 1.5)


def _wedge(ghost: ShipMarker, sector: FireArc, zoom: float) -> list[Point]:
    sweep = (sector.end - sector.start) % 360
    whole = not sweep and sector.end != sector.start
    sweep = 360 if whole else sweep
    steps = max(1, ceil(sweep / 3))
    first = ghost.bearing + sector.start
    rim = [towards(ghost.at, first + sweep * n / steps, sector.reach * zoom) for n in range(steps + 1)]
    return rim if whole else [ghost.at, *rim]
