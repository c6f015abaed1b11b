"""Everything on the table, drawn from the bottom up."""

from collections.abc import Sequence
from math import sqrt

from PIL import Image

from bot.pictures.canvas import INK, Point, star
from bot.pictures.charting.bodies import draw_bodies
from bot.pictures.charting.brush import Brush, faint
from bot.pictures.charting.frame import Frame
from bot.pictures.charting.hulls import Hull, draw_heading, draw_hull, draw_tow, hulls_of
from bot.pictures.charting.labels import Label, draw_label, draw_leader
from bot.pictures.charting.plots import courses, draw_arcs, draw_courses
from bot.pictures.charting.sides import colour
from bot.pictures.charting.tokens import counters, draw_counter, draw_reach
from rules.battle.chart import Chart
from rules.core.ships import State

_VOLLEY = 12
"""More lines of fire than this are drawn lighter, to leave the ships in front."""


def draw_scene(
    brush: Brush, chart: Chart, frame: Frame, labels: Sequence[Label], hulls: Sequence[Hull] | None = None
) -> Image.Image:
    """`hulls` stand in for the chart's own while the ships are between two courses."""
    hulls = hulls or hulls_of(chart.marks, frame)
    plotted = list(courses(chart, frame))
    draw_bodies(brush, chart.bodies, frame)
    for token in chart.tokens:
        draw_reach(brush, token, frame)
    draw_arcs(brush, plotted, frame)
    for mark in chart.marks:
        if mark.trail:
            draw_trail(brush, [frame.pixel(point) for point in (*mark.trail, mark.at)], mark.side)
    strength = max(0.45, sqrt(_VOLLEY / max(_VOLLEY, len(chart.fire))))
    for line in sorted(chart.fire, key=lambda line: line.damage):
        draw_fire(brush, frame.pixel(line.start), frame.pixel(line.end), line.side, line.damage, strength)
    # A ship that is still where it was hit hides the flash at the line's end, so it gets a larger one.
    hits = {frame.pixel(line.end) for line in chart.fire if line.damage > 0}
    for hull in (hull for hull in hulls if hull.at in hits):
        brush.fill(star(hull.at, hull.radius + 10, hull.radius * 0.6, 8), faint(INK, 0.85))
    draw_courses(brush, plotted, frame)
    _draw_pieces(brush, chart, frame, labels, hulls)
    return brush.finished()


def _draw_pieces(brush: Brush, chart: Chart, frame: Frame, labels: Sequence[Label], hulls: Sequence[Hull]) -> None:
    for hull in hulls:
        draw_heading(brush, hull)
        if hull.tug:
            draw_tow(brush, hull.tug, hull.at)
    for counter in counters(chart.tokens, hulls, frame):
        draw_counter(brush, counter)
    for label in labels:
        draw_leader(brush, label)
    # The living go over the dead, and the small over the large.
    for hull in sorted(hulls, key=lambda hull: (hull.state is State.ACTIVE, -hull.size)):
        draw_hull(brush, hull)
    for label in labels:
        draw_label(brush, label)


def draw_trail(brush: Brush, path: Sequence[Point], side: int) -> None:
    """Broad and dim, where fire is sharp and bright."""
    brush.stroke(path, faint(colour(side), 0.2), 7)
    brush.ring(path[0], 5, faint(colour(side), 0.6), 1.5)


def draw_fire(brush: Brush, start: Point, end: Point, side: int, damage: int, strength: float = 1) -> None:
    if damage <= 0:
        brush.stroke([start, end], faint(colour(side), 0.4 * strength), 1)
        return
    weight = min(6, 0.6 + sqrt(damage)) * sqrt(strength)
    brush.stroke([start, end], faint(colour(side), 0.9 * strength), weight)
    brush.fill(star(end, 5 + 2 * weight, 2 + 0.6 * weight, 6), faint(INK, strength))
