"""The table: its edge, and a grid by which a position can be found."""

from collections.abc import Iterator
from math import ceil, floor

from bot.pictures.battle_map.brush import Brush
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import DIM, PANEL, SMALLEST_TEXT, Box, Colour, Text
from rules.battle.maps.map_view import Edges

OFF_THE_TABLE: Colour = (4, 6, 10)
_LEAST_SQUARE = 80
_FOOT = 28


def backdrop(edges: Edges, frame: Viewport) -> Brush:
    brush = Brush(frame.width, frame.height)
    # An edge that is out of view is drawn just out of view, since a table may be vast.
    view = frame.box.inset(-8)
    corners = [frame.pixel((x, y)) for x, y in ((edges.left, edges.top), (edges.right, edges.bottom))]
    (left, top), (right, bottom) = (
        (max(view.left, min(view.right, x)), max(view.top, min(view.bottom, y))) for x, y in corners
    )
    table = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for beyond in (
        Box(view.left, view.top, view.width, top - view.top),
        Box(view.left, bottom, view.width, view.bottom - bottom),
        Box(view.left, view.top, left - view.left, view.height),
        Box(right, view.top, view.right - right, view.height),
    ):
        brush.shade(beyond, OFF_THE_TABLE)
    for x, _ in _columns(frame):
        brush.line((x, 0), (x, frame.height - _FOOT), PANEL, 1)
    margin = clear_of_numbers(frame).left
    for y, _ in _rows(frame):
        brush.line((margin, y), (frame.width, y), PANEL, 1)
    brush.loop(table, DIM, 3)
    for x, number in _columns(frame):
        if margin + number.width / 2 < x < frame.width - number.width / 2:
            brush.write(number, (x, frame.height - _FOOT), DIM, "centre")
    for y, number in _rows(frame):
        if number.height / 2 < y < frame.height - _FOOT:
            brush.write(number, (6, y - number.height / 2), DIM)
    return brush


def clear_of_numbers(frame: Viewport) -> Box:
    left = 10 + ceil(max((number.width for _, number in _rows(frame)), default=0))
    return Box(left, 2, frame.width - left - 2, frame.height - _FOOT - 2)


def _columns(frame: Viewport) -> list[tuple[float, Text]]:
    return [(frame.pixel((x, 0))[0], number) for x, number in _lines(frame, frame.centre[0], frame.width)]


def _rows(frame: Viewport) -> list[tuple[float, Text]]:
    return [(frame.pixel((0, y))[1], number) for y, number in _lines(frame, frame.centre[1], frame.height)]


def _lines(frame: Viewport, middle: float, pixels: int) -> Iterator[tuple[float, Text]]:
    step, half = frame.round_length(_LEAST_SQUARE), pixels / frame.zoom / 2
    for n in range(ceil((middle - half) / step), floor((middle + half) / step) + 1):
        yield n * step, Text((f"{n * step:g}".replace("-", "−"),), SMALLEST_TEXT, bold=False)
