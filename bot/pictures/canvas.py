"""What every picture is drawn with: the palette, fitted text and a smooth canvas."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import cos, radians, sin
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.fonts import draw_text, length

WIDTH = 740
"""A phone shows an embedded picture at half of this."""
SMALLEST_TEXT = 22
SCALE = 2
"""Pillow does not smooth the edges of shapes, so they are drawn this much larger and then reduced."""

Colour = tuple[int, int, int]
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

SPACE: Colour = (16, 21, 31)
PANEL: Colour = (36, 45, 62)
RULE: Colour = (76, 88, 110)
DIM: Colour = (128, 140, 160)
MUTED: Colour = (186, 197, 213)
INK: Colour = (244, 247, 251)
# Blue, orange and yellow differ in lightness too, so they stay apart without red-green vision.
BLUE: Colour = (86, 180, 233)
ORANGE: Colour = (255, 133, 51)
YELLOW: Colour = (245, 228, 96)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return length(text, size * SCALE, bold) / SCALE


@dataclass(frozen=True)
class Text:
    lines: tuple[str, ...]
    size: int
    bold: bool

    @property
    def leading(self) -> int:
        return round(self.size * 1.2)

    @property
    def height(self) -> int:
        return self.leading * len(self.lines)

    @property
    def width(self) -> float:
        return max((text_width(line, self.size, self.bold) for line in self.lines), default=0)


def fit(text: str, width: float, size: int = SMALLEST_TEXT, *, bold: bool = False, lines: int = 1) -> Text:
    """Wrapped to so many lines at most; failing that shrunk; and at the smallest size, cut short."""
    while len(wrapped := _wrap(text, width, size, bold)) > lines and size > SMALLEST_TEXT:
        size = max(SMALLEST_TEXT, size - 2)
    if len(wrapped) > lines:
        rest = " ".join(wrapped[lines - 1 : lines + 1])
        end = _fitting(rest, width - text_width("…", size, bold), size, bold)
        wrapped[lines - 1 :] = [rest[:end].rstrip() + "…"]
    return Text(tuple(wrapped), size, bold)


def _wrap(text: str, width: float, size: int, bold: bool) -> list[str]:
    rest, lines = " ".join(text.split()), []
    while rest:
        end = _fitting(rest, width, size, bold)
        if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines


def _fitting(text: str, width: float, size: int, bold: bool) -> int:
    """How many of the first characters fit. Never none, or wrapping would not end."""
    if text_width(text, size, bold) <= width:
        return len(text)
    return max(1, bisect(range(1, len(text)), width, key=lambda n: text_width(text[:n], size, bold)))


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, size: float) -> "Box":
        return cls(centre[0] - size / 2, centre[1] - size / 2, size, size)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)


def _scaled(*points: Point) -> list[tuple[int, int]]:
    return [(round(x * SCALE), round(y * SCALE)) for x, y in points]


def _corners(box: Box) -> list[tuple[int, int]]:
    return _scaled((box.left, box.top), (box.right - 1 / SCALE, box.bottom - 1 / SCALE))


class Canvas:
    """All measures are in pixels of the finished picture."""

    def __init__(self, width: int, height: int, background: Colour = SPACE) -> None:
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), background)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: Colour | None, outline: Colour | None = None, radius: float = 8) -> None:
        self._draw.rounded_rectangle(_corners(box), round(radius * SCALE), fill, outline, 2 * SCALE)

    def disc(self, box: Box, fill: Colour) -> None:
        self._draw.ellipse(_corners(box), fill)

    def wedge(self, box: Box, start: float, end: float, fill: Colour) -> None:
        """Between two bearings, in degrees clockwise from the top."""
        self._draw.pieslice(_corners(box), start - 90, end - 90, fill)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon(_scaled(*points), fill)

    def line(self, start: Point, end: Point, colour: Colour, weight: float) -> None:
        self._draw.line(_scaled(start, end), colour, round(weight * SCALE))

    def slash(self, box: Box, colour: Colour, weight: float) -> None:
        self.line((box.left, box.bottom), (box.right, box.top), colour, weight)

    def cross(self, box: Box, colour: Colour, weight: float) -> None:
        self.slash(box, colour, weight)
        self.line((box.left, box.top), (box.right, box.bottom), colour, weight)

    def write(self, text: Text, at: Point, colour: Colour = INK, align: Align = "left") -> None:
        """`at` is on the top edge of the first line."""
        anchor = {"left": "lm", "centre": "mm", "right": "rm"}[align]
        for n, line in enumerate(text.lines):
            [middle] = _scaled((at[0], at[1] + (n + 0.5) * text.leading))
            draw_text(self._draw, middle, line, colour, text.size * SCALE, text.bold, anchor)

    def label(self, text: Text, box: Box, colour: Colour = INK) -> None:
        """In the middle of a box."""
        x, y = box.centre
        self.write(text, (x, y - text.height / 2), colour, "centre")

    def paste(self, picture: Image.Image, centre: Point) -> None:
        """An RGBA picture that was made `SCALE` times its finished size."""
        [(x, y)] = _scaled(centre)
        self._image.paste(picture, (x - picture.width // 2, y - picture.height // 2), picture)

    def png(self) -> bytes:
        """A palette keeps the file small, and these pictures have few colours."""
        file = BytesIO()
        self._image.reduce(SCALE).quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()


def towards(centre: Point, bearing: float, distance: float) -> Point:
    """Bearings are in degrees clockwise from the top."""
    return centre[0] + distance * sin(radians(bearing)), centre[1] - distance * cos(radians(bearing))


def star(centre: Point, outer: float, inner: float, points: int) -> list[Point]:
    return [towards(centre, 180 * n / points, inner if n % 2 else outer) for n in range(2 * points)]
