"""The strokes that icons are made of, on a square of 100 by 100 with its origin at the top left."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.pictures.canvas import Point, towards
from bot.pictures.fonts import draw_text, length

MIDDLE = (50, 50)
STROKE = 8
_OVERSIZE = 4


class Pen:
    """It draws a stencil, which any ink can fill. With `cut`, a stroke takes ink away."""

    def __init__(self, size: int) -> None:
        self._image = Image.new("L", (size * _OVERSIZE, size * _OVERSIZE))
        self._draw = ImageDraw.Draw(self._image)
        self._unit = size * _OVERSIZE / 100

    def _at(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]

    def shape(self, *points: Point, cut: bool = False) -> None:
        self._draw.polygon(self._at(points), 0 if cut else 255)

    def block(self, left: float, top: float, right: float, bottom: float, cut: bool = False) -> None:
        self.shape((left, top), (right, top), (right, bottom), (left, bottom), cut=cut)

    def dot(self, centre: Point, radius: float, cut: bool = False) -> None:
        x, y = centre
        self._draw.ellipse(self._at([(x - radius, y - radius), (x + radius, y + radius)]), 0 if cut else 255)

    def line(self, *points: Point, weight: float = STROKE, cut: bool = False) -> None:
        self._draw.line(self._at(points), 0 if cut else 255, round(weight * self._unit))
        for point in points:
            self.dot(point, weight / 2, cut)

    def loop(self, *points: Point, weight: float = STROKE) -> None:
        self.line(*points, points[0], weight=weight)

    def arc(self, centre: Point, radius: float, start: int = 0, end: int = 360, weight: float = STROKE) -> None:
        """Between two bearings, in degrees clockwise from the top."""
        self.line(*(towards(centre, b, radius) for b in (*range(start, end, 5), end)), weight=weight)

    def letters(self, text: str, size: float, centre: Point = MIDDLE, room: float = 70, cut: bool = False) -> None:
        """Centred on their ink, and shrunk where they are wider than `room`."""
        pixels = max(1, round(size * self._unit))
        pixels = max(1, int(pixels / max(1, length(text, pixels, bold=True) / (room * self._unit))))
        ink = Image.new("L", (round(length(text, pixels, bold=True)) + 2 * pixels, 3 * pixels))
        draw_text(ImageDraw.Draw(ink), (pixels, 1.5 * pixels), text, 255, pixels, bold=True)
        ink = ink.crop(ink.getbbox())
        [(x, y)] = self._at([centre])
        self._image.paste(0 if cut else 255, (round(x - ink.width / 2), round(y - ink.height / 2)), ink)

    def stencil(self) -> Image.Image:
        return self._image.reduce(_OVERSIZE)
