"""What is on the table besides ships: fighters, missiles, salvoes, mines and blasts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, dist, radians, sin

from bot.pictures.battle_map.brush import Brush, faint
from bot.pictures.battle_map.ship_markers import DEGREES_A_POINT, ShipMarker
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import MUTED, SPACE, Box, Point, star, towards
from rules.battle.maps.map_view import Token

RADIUS = 14
_DART = ((0, 0.6), (0.5, -0.45), (0, -0.33), (-0.5, -0.45))
_FIGHTERS = [[(x + dx, y + dy) for x, y in _DART] for dx, dy in ((0, 0.5), (-0.53, -0.45), (0.53, -0.45))]
_HALF_A_MISSILE = ((0, 1.05), (0.2, 0.65), (0.2, -0.45), (0.55, -0.95), (0, -0.75))
_MISSILE = [[*_HALF_A_MISSILE, *((-x, y) for x, y in reversed(_HALF_A_MISSILE))]]
_STEPS_ASIDE = (1, 1.6, 2.2, 3, 4)
"""In a counter's widths."""


@dataclass(frozen=True)
class TokenMarker:
    """A token's sign, in pixels."""

    token: Token
    at: Point
    spot: Point
    """Where the token really is. Its sign stands aside where a ship or another sign would hide it."""

    @property
    def box(self) -> Box:
        return Box.around(self.at, 2 * RADIUS)


def token_markers(tokens: Sequence[Token], hulls: Sequence[ShipMarker], frame: Viewport) -> list[TokenMarker]:
    """A blast is all area, and has a counter only for its label to stand by."""
    taken = [(hull.at, 0.8 * hull.radius) for hull in hulls]
    within = frame.box.inset(RADIUS)
    placed = []
    for token in tokens:
        at = spot = frame.pixel(token.at)
        if token.sort != "blast":
            places = (p for p in _around(spot, token.course) if within.holds(p))
            at = next((p for p in places if all(dist(p, other) >= RADIUS + size for other, size in taken)), spot)
            taken.append((at, RADIUS))
        placed.append(TokenMarker(token, at, spot))
    return placed


def _around(spot: Point, course: int) -> Iterator[Point]:
    """Abeam first, which leaves a ship's heading and its trail clear."""
    yield spot
    for step in _STEPS_ASIDE:
        for turn in (90, 270, 135, 225, 45, 315, 180, 0):
            yield towards(spot, course * DEGREES_A_POINT + turn, step * 2 * RADIUS)


def draw_reach(brush: Brush, token: Token, frame: Viewport) -> None:
    """All that lies under the ships: its area, or its last move."""
    path, radius = [frame.pixel(point) for point in (*token.trail, token.at)], token.radius * frame.zoom
    if token.sort == "blast":
        draw_blast(brush, path, max(radius, 4), token.side)
        return
    ink = colour(token.side)
    if token.trail:
        brush.stroke(path, faint(ink, 0.25), 2.5)
    if radius > RADIUS:
        brush.broken_ring(path[-1], radius, faint(ink, 0.65), 2, 9 if token.sort == "mine" else 16)


def draw_blast(brush: Brush, path: Sequence[Point], radius: float, side: int) -> None:
    brush.sweep(path, radius, colour(side), 0.25)
    brush.ring(path[-1], radius, colour(side), 2)
    brush.fill(star(path[-1], min(radius, 2 * RADIUS), min(radius, 2 * RADIUS) / 4, 12), faint(colour(side), 0.8))


def draw_token(brush: Brush, counter: TokenMarker) -> None:
    token = counter.token
    if counter.at != counter.spot:
        brush.stroke([counter.spot, counter.at], faint(MUTED, 0.6), 1)
    draw_sign(brush, token.sort, counter.at, token.course * DEGREES_A_POINT, token.side)


def draw_sign(brush: Brush, sort: str, at: Point, bearing: float, side: int) -> None:
    ink = colour(side)
    if sort == "mine":
        brush.fill(star(at, RADIUS, RADIUS * 0.3, 4), ink)
        brush.disc(Box.around(at, RADIUS * 1.15), ink)
        brush.disc(Box.around(at, RADIUS * 0.45), SPACE)
    elif sort == "bolt":
        brush.fill(star(at, RADIUS * 1.1, RADIUS * 0.6, 8), ink)
    elif sort == "salvo":
        brush.box(Box.around(at, RADIUS * 1.7), SPACE, ink, radius=2)
        brush.cross(Box.around(at, RADIUS * 1.5), ink, 3)
    elif sort != "blast":
        across, ahead = RADIUS * cos(radians(bearing)), RADIUS * sin(radians(bearing))
        for shape in _FIGHTERS if sort == "fighters" else _MISSILE:
            brush.fill([(at[0] + x * across + y * ahead, at[1] + x * ahead - y * across) for x, y in shape], ink)
