"""Asteroids and planets."""

from collections.abc import Iterator, Sequence
from math import dist, sin
from zlib import crc32

from bot.pictures.canvas import DIM, MUTED, Colour, Point, towards
from bot.pictures.charting.brush import Brush, between
from bot.pictures.charting.frame import Frame
from bot.pictures.charting.hulls import DEGREES_A_POINT, arrow_length
from rules.battle.chart import Body

ROCK: Colour = (58, 62, 72)
_LEAST_RADIUS = 6
_LARGEST_LUMP = 4
"""MU across. A larger body is drawn round."""


def draw_body(brush: Brush, body: Body, frame: Frame) -> None:
    at, radius = frame.pixel(body.at), _radius(body, frame)
    if body.diameter > _LARGEST_LUMP:
        outline = [towards(at, bearing, radius) for bearing in range(0, 360, 2)]
    else:
        seed = crc32(body.name.encode())
        outline = [towards(at, 30 * n, radius * (0.92 + 0.08 * sin(seed + 5 * n * n))) for n in range(12)]
    brush.fill(outline, ROCK)
    brush.loop(outline, DIM, 1.5)
    if body.velocity:
        bearing = body.course * DEGREES_A_POINT
        brush.arrow(towards(at, bearing, radius), bearing, arrow_length(body.velocity), MUTED)


def in_view(bodies: Sequence[Body], frame: Frame) -> Iterator[tuple[Body, Point, float]]:
    """Each with the circle that its name should stand beside: a mere point, for a name that goes on it."""
    for body in bodies:
        at, radius = frame.pixel(body.at), _radius(body, frame)
        nearest = max(0, min(frame.width, at[0])), max(0, min(frame.height, at[1]))
        if (outside := dist(at, nearest)) >= radius:
            continue
        if outside:
            yield body, between(at, nearest, (radius + outside) / 2 / outside), 0
        else:
            yield body, at, radius if radius < 60 else 0


def _radius(body: Body, frame: Frame) -> float:
    return max(_LEAST_RADIUS, body.diameter * frame.zoom / 2)
