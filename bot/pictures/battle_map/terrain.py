"""Asteroids, planets, meteor swarms and dust clouds."""

from collections.abc import Iterator, Sequence
from math import ceil, dist, sin, sqrt
from zlib import crc32

from bot.pictures.battle_map.brush import Brush, between, faint
from bot.pictures.battle_map.ship_markers import DEGREES_A_POINT, arrow_length
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import DIM, MUTED, Box, Colour, Point, towards
from rules.battle.maps.map_view import Body

ROCK: Colour = (58, 62, 72)
PLANET: Colour = (44, 72, 84)
AIR: Colour = (150, 215, 225)
DUST: Colour = (190, 165, 130)
_LEAST_RADIUS = 6
_LARGEST_LUMP = 4
"""MU across. A larger body is drawn round."""
_HALO = 12
_MOST_METEORS = 400
_GOLDEN_ANGLE = 137.5


def draw_bodies(brush: Brush, bodies: Sequence[Body], frame: Viewport) -> None:
    for body in sorted(bodies, key=lambda body: body.solid):
        at, radius = frame.pixel(body.at), _radius(body, frame)
        if body.orbit:
            draw_orbit(brush, at, body.orbit * frame.zoom)
        if body.atmosphere:
            draw_air(brush, at, radius)
        draw_body(brush, body, at, radius)
        if body.velocity:
            bearing = body.course * DEGREES_A_POINT
            brush.arrow(towards(at, bearing, radius), bearing, arrow_length(body.velocity), MUTED)


def draw_body(brush: Brush, body: Body, at: Point, radius: float) -> None:
    seed = crc32(body.name.encode())
    if body.sort == "swarm":
        _swarm(brush, at, radius, seed)
    elif body.sort == "dust":
        _dust(brush, at, radius)
    else:
        planet, outline = body.sort == "planet", _circle(at, radius)
        if not planet and body.diameter <= _LARGEST_LUMP:
            outline = [towards(at, 30 * n, radius * (0.92 + 0.08 * sin(seed + 5 * n * n))) for n in range(12)]
        brush.fill(outline, PLANET if planet else ROCK)
        brush.loop(outline, MUTED if planet else DIM, 1.5)


def draw_orbit(brush: Brush, at: Point, radius: float) -> None:
    brush.broken_ring(at, radius, faint(MUTED, 0.7), 2, min(22, radius))


def draw_air(brush: Brush, at: Point, radius: float) -> None:
    for share in (1, 2 / 3, 1 / 3):
        brush.fill(_circle(at, radius + share * min(_HALO, 0.8 * radius)), faint(AIR, 0.2))


def _circle(at: Point, radius: float) -> list[Point]:
    return [towards(at, bearing, radius) for bearing in range(0, 360, 2)]


def _swarm(brush: Brush, at: Point, radius: float, seed: int) -> None:
    """A sunflower's spiral spreads the rocks evenly, and the seed ruffles it."""
    rocks = min(_MOST_METEORS, 6 + int(radius * radius / 130))
    for n in range(rocks):
        ruffle = sin(seed + 7 * n * n)
        spot = towards(at, _GOLDEN_ANGLE * n + 9 * ruffle, 0.92 * radius * sqrt((n + 0.5) / rocks))
        brush.fill([towards(spot, 80 * corner + 90 * ruffle, 4 + 1.3 * ruffle) for corner in range(4)], DIM)
    brush.loop(_circle(at, radius), faint(DIM, 0.6), 1)


def _dust(brush: Brush, at: Point, radius: float) -> None:
    """Hatched, so that it is not told from a solid body by colour alone."""
    brush.fill(_circle(at, radius), faint(DUST, 0.14))
    lines = min(200, max(3, ceil(radius / 7)))
    for n in range(lines):
        offset = radius * ((2 * n + 1) / lines - 1)
        middle, half = towards(at, 135, offset), sqrt(radius * radius - offset * offset)
        brush.stroke([towards(middle, 45, half), towards(middle, 225, half)], faint(DUST, 0.3), 2)


def in_view(bodies: Sequence[Body], frame: Viewport) -> Iterator[tuple[Body, Point, float]]:
    """Each with the circle that its name should stand beside: a mere point, for a name that goes on it."""
    for body in bodies:
        at, radius = frame.pixel(body.at), _radius(body, frame)
        nearest = _nearest(at, frame.box)
        if (outside := dist(at, nearest)) >= radius:
            continue
        if outside:
            yield body, between(at, nearest, (radius + outside) / 2 / outside), 0
        else:
            yield body, at, radius if radius < 60 else 0


def orbit_in_view(body: Body, frame: Viewport) -> bool:
    return bool(body.orbit) and _crosses(frame.pixel(body.at), (body.orbit or 0) * frame.zoom, frame.box)


def air_in_view(body: Body, frame: Viewport) -> bool:
    return body.atmosphere and _crosses(frame.pixel(body.at), _radius(body, frame) + _HALO / 2, frame.box)


def _crosses(centre: Point, radius: float, box: Box) -> bool:
    farthest = max(dist(centre, (x, y)) for x in (box.left, box.right) for y in (box.top, box.bottom))
    return dist(centre, _nearest(centre, box)) < radius < farthest


def _nearest(point: Point, box: Box) -> Point:
    return max(box.left, min(box.right, point[0])), max(box.top, min(box.bottom, point[1]))


def _radius(body: Body, frame: Viewport) -> float:
    return max(_LEAST_RADIUS, body.diameter * frame.zoom / 2)
