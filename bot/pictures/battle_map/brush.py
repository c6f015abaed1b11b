"""A canvas that can also draw translucent shapes, outlines and dashes."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, tau

from PIL import Image, ImageDraw

from bot.pictures.canvas import SCALE, SPACE, Box, Canvas, Colour, Point, towards

Paint = Colour | tuple[int, int, int, int]


def faint(colour: Colour, opacity: float) -> Paint:
    return *colour, round(255 * opacity)


def mix(base: Colour, tint: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, tint, strict=True))
    return red, green, blue


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


class Brush(Canvas):
    def __init__(self, width: int, height: int, background: Colour = SPACE) -> None:
        super().__init__(width, height, background)
        self._blend = ImageDraw.Draw(self._image, "RGBA")

    def copy(self) -> "Brush":
        twin = Brush(self._image.width // SCALE, self._image.height // SCALE)
        twin._image.paste(self._image)
        return twin

    def _pen(self, paint: Paint) -> ImageDraw.ImageDraw:
        """Blending is several times slower, even when the paint is opaque."""
        return self._blend if len(paint) == 4 else self._draw

    def fill(self, points: Sequence[Point], paint: Paint) -> None:
        self._pen(paint).polygon(_scaled(points), paint)

    def shade(self, box: Box, paint: Paint) -> None:
        self._pen(paint).rectangle(_scaled([(box.left, box.top), (box.right, box.bottom)]), paint)

    def stroke(self, points: Sequence[Point], paint: Paint, weight: float) -> None:
        self._pen(paint).line(_scaled(points), paint, max(1, round(weight * SCALE)))

    def loop(self, points: Sequence[Point], paint: Paint, weight: float) -> None:
        self.stroke([*points, points[0]], paint, weight)

    def ring(self, centre: Point, radius: float, paint: Paint, weight: float) -> None:
        box = Box.around(centre, 2 * radius)
        corners = _scaled([(box.left, box.top), (box.right, box.bottom)])
        self._pen(paint).ellipse(corners, None, paint, round(weight * SCALE))

    def dashes(self, points: Sequence[Point], paint: Paint, weight: float, dash: float = 10, gap: float = 7) -> None:
        for start, end in pairwise(points):
            length = dist(start, end)
            for n in range(ceil(length / (dash + gap))):
                done = n * (dash + gap)
                ends = [between(start, end, min(1, along / length)) for along in (done, done + dash)]
                self.stroke(ends, paint, weight)

    def broken_ring(self, centre: Point, radius: float, paint: Paint, weight: float, pitch: float) -> None:
        pieces = max(6, min(720, round(tau * radius / pitch)))
        for n in range(pieces):
            self.stroke([towards(centre, (n + part) * 360 / pieces, radius) for part in (0, 0.55)], paint, weight)

    def sweep(self, path: Sequence[Point], radius: float, colour: Colour, opacity: float) -> None:
        """All that a disc covers along a path, tinted once however often it is covered."""
        stencil = Image.new("L", self._image.size)
        draw, level = ImageDraw.Draw(stencil), round(255 * opacity)
        draw.line(_scaled(path), level, round(2 * radius * SCALE))
        for x, y in path:
            draw.ellipse(_scaled([(x - radius, y - radius), (x + radius, y + radius)]), level)
        self._image.paste(colour, mask=stencil)

    def stamp(self, stencil: Image.Image, centre: Point, colour: Colour) -> None:
        """Through a stencil that was made `SCALE` times its finished size."""
        x, y = (round(part * SCALE) for part in centre)
        self._image.paste(colour, (x - stencil.width // 2, y - stencil.height // 2), stencil)

    def arrow(self, start: Point, bearing: float, length: float, paint: Paint) -> None:
        tip = towards(start, bearing, length)
        self.stroke([start, towards(start, bearing, length - 6)], paint, 2)
        self.fill([tip, towards(tip, bearing + 155, 9), towards(tip, bearing - 155, 9)], paint)

    def unreduced(self) -> Image.Image:
        return self._image

    def finished(self) -> Image.Image:
        return self._image.reduce(SCALE)
