"""Small smooth pictures, drawn once and pasted many times. Threads share them, so they are only ever read."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from PIL import Image

from bot.pictures.battle_map.brush import Brush
from bot.pictures.battle_map.ship_markers import ShipMarker, draw_ghost, draw_marker
from bot.pictures.battle_map.tokens import RADIUS, draw_sign
from bot.pictures.canvas import INK, SCALE, SPACE, Box, Colour, Point, fit

_CLEAR = (0, 0, 0)
_OPAQUE = [0] + [255] * 255


def sprite(width: float, height: float, draw: Callable[[Brush, Point], None]) -> Image.Image:
    """`draw` is given the middle. What it leaves untouched is clear."""
    size = 2 * ceil(width / 2), 2 * ceil(height / 2)
    brush = Brush(*size, _CLEAR)
    draw(brush, (size[0] / 2, size[1] / 2))
    picture = brush.unreduced()
    picture.putalpha(picture.convert("L").point(_OPAQUE))
    return picture.reduce(SCALE)


@lru_cache(maxsize=1024)
def hull_sprite(hull: ShipMarker, ghost: bool = False) -> Image.Image:
    """The hull must be at (0, 0)."""
    size, draw = 2 * hull.radius + 8, draw_ghost if ghost else draw_marker
    return sprite(size, size, lambda brush, at: draw(brush, hull.moved(at)))


@lru_cache(maxsize=256)
def token_sprite(sort: str, bearing: float, side: int) -> Image.Image:
    return sprite(3 * RADIUS, 3 * RADIUS, lambda brush, at: draw_sign(brush, sort, at, bearing, side))


@lru_cache(maxsize=64)
def dot(size: float, ink: Colour) -> Image.Image:
    return sprite(size + 2, size + 2, lambda brush, at: brush.disc(Box.around(at, size), ink))


@lru_cache(maxsize=8)
def dot_mask(size: float) -> Image.Image:
    return dot(size, INK).getchannel("A")


@lru_cache(maxsize=64)
def ring(radius: int, ink: Colour) -> Image.Image:
    return sprite(2 * radius + 4, 2 * radius + 4, lambda brush, at: brush.ring(at, radius, ink, 2.5))


@lru_cache(maxsize=1024)
def caption(words: str, ink: Colour = INK, bold: bool = False) -> Image.Image:
    text = fit(words, 190, bold=bold)

    def draw(brush: Brush, at: Point) -> None:
        plate = Box(0, 0, 2 * at[0], 2 * at[1])
        brush.box(plate, SPACE, radius=6)
        brush.label(text, plate, ink)

    return sprite(text.width + 8, 26, draw)
