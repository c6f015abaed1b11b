"""A side's map of a battle on hexes, as a still picture or as an animation."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count, pairwise
from math import ceil, floor, sqrt

from PIL import Image

from bot.pictures.battle_map.brush import Brush, mix
from bot.pictures.battle_map.free_space import FreeSpace
from bot.pictures.canvas import (
    BLUE,
    DIM,
    INK,
    MUTED,
    ORANGE,
    PANEL,
    SPACE,
    WIDTH,
    YELLOW,
    Box,
    Colour,
    Point,
    fit,
    towards,
)
from bot.pictures.zones import GOAL, extent, names, on_hexes, outline
from rules.battle.maps.hex_map_view import HexCounter, HexMapView
from rules.battle.maps.hexes import Hex, centre

HEAD, FOOT, AXIS = 56, 110, 44
MARGIN = 3
LARGEST_HEX, SMALLEST_GRID = 56, 9
TALLEST = 900
COUNTER, NEAR_LABEL, FARTHEST_LABEL = 44, 32, 280
COLUMN = sqrt(3) / 2
GRID = mix(SPACE, DIM, 0.4)
TIES: dict[str, tuple[Colour, bool, str]] = {
    "contact": (mix(SPACE, BLUE, 0.55), False, "in contact"),
    "link": (YELLOW, False, "link"),
    "weak-link": (YELLOW, True, "weak link"),
}
"""A colour, whether it is dashed, and its name in the key."""
SHAPES = {
    "ship": ((0, 17), (140, 15), (180, 7), (220, 15)),
    "fighter": ((0, 12), (130, 11), (180, 2), (230, 11)),
    "missile": ((0, 13), (90, 4), (180, 9), (270, 4)),
    "drone": ((0, 8), (90, 8), (180, 8), (270, 8)),
}
"""Corners, by bearing from the bow and distance."""


class _HexViewport:
    """Cropped to what the side knows."""

    def __init__(self, map_views: Sequence[HexMapView]) -> None:
        hexes = [at for map_view in map_views for c in map_view.counters for at in (c.at, *c.trail, *c.plan)] or [
            (0, 0)
        ]
        points = list(map(centre, hexes))
        xs, ys = zip(*points, *extent(on_hexes(map_views[0].zones), points), strict=True)
        across, up = (max(each) - min(each) + 2 * MARGIN for each in (xs, ys))
        self.scale = min(LARGEST_HEX, (WIDTH - AXIS) / across, TALLEST / up)
        self.box = Box(AXIS, HEAD, WIDTH - AXIS, max(400, round(up * self.scale)))
        self._middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def place(self, at: Hex) -> Point:
        return self.pixel(centre(at))

    def pixel(self, point: Point) -> Point:
        (x, y), (left, top) = point, self.box.centre
        return left + (x - self._middle[0]) * self.scale, top - (y - self._middle[1]) * self.scale

    @property
    def columns(self) -> range:
        half = self.box.width / 2 / self.scale
        return range(floor((self._middle[0] - half) / COLUMN), ceil((self._middle[0] + half) / COLUMN) + 1)

    @property
    def rows(self) -> range:
        half = self.box.height / 2 / self.scale
        return range(floor(self._middle[1] - half) - 1, ceil(self._middle[1] + half) + 1)


def _stroke(brush: Brush, ends: Sequence[Point], colour: Colour, weight: float, dashed: bool) -> None:
    (brush.dashes if dashed else brush.stroke)(ends, colour, weight)


def _draw_ground(brush: Brush, map_view: HexMapView, frame: _HexViewport) -> None:
    for counter in map_view.counters:
        reach = Box.around(frame.place(counter.at), 2 * min(counter.lit_to * frame.scale, 2 * TALLEST))
        for sector in counter.lit:
            middle = 30 * counter.course + 45 * (sector - 1)
            brush.wedge(reach, middle - 23, middle + 23, mix(SPACE, YELLOW, 0.1))
    for at in ((x, y) for x in frame.columns for y in frame.rows) if frame.scale >= SMALLEST_GRID else ():
        corners = [towards(frame.place(at), bearing, frame.scale / sqrt(3)) for bearing in (-90, -30, 30, 90)]
        for start, end in pairwise(corners):
            brush.line(start, end, GRID, 1)
    for zone in (zones := on_hexes(map_view.zones)):
        brush.stroke(outline(zone, frame.pixel, frame.box, corners=6), GOAL, 2)
    for name, (x, y) in names(zones, frame.pixel, frame.box):
        brush.write(fit(name, 240), (x, y - 13), GOAL, "centre")
    for tie in map_view.ties:
        colour, dashed, _ = TIES[tie.sort]
        _stroke(brush, [frame.place(end) for end in tie.ends], colour, 2, dashed)
    for counter in map_view.counters:
        for start, end in pairwise(map(frame.place, (*counter.trail, counter.at))):
            brush.line(start, end, mix(SPACE, BLUE, 0.3), 6)
        brush.dashes([frame.place(at) for at in counter.plan], INK, 3)
        if counter.plan:
            brush.disc(Box.around(frame.place(counter.plan[-1]), 10), INK)


def colour_of(counter: HexCounter) -> Colour:
    colour = BLUE if counter.own else ORANGE
    return mix(SPACE, colour, 0.6) if counter.stale else colour


def draw_counter(brush: Brush, counter: HexCounter, at: Point) -> None:
    """An enemy is ringed, for those who cannot rely on colour."""
    radius = 21 if counter.sort == "ship" else 16
    if not counter.own and counter.stale:
        brush.broken_ring(at, radius, colour_of(counter), 2, pitch=14)
    elif not counter.own:
        brush.ring(at, radius + 1, colour_of(counter), 2)
    brush.polygon([towards(at, 30 * counter.course + b, far) for b, far in SHAPES[counter.sort]], colour_of(counter))


def _labels(map_view: HexMapView, frame: _HexViewport) -> Iterator[tuple[HexCounter, Box]]:
    """Each label goes in the nearest clear place. With none left it is only in the text beside the picture."""
    room, taken, plans = FreeSpace(frame.box), 0, 0
    for counter in map_view.counters:
        taken |= room.under(Box.around(frame.place(counter.at), COUNTER))
        for start, end in pairwise(map(frame.place, counter.plan)):
            plans |= room.along(start, end)
    for counter in sorted(map_view.counters, key=lambda counter: counter.sort != "ship"):
        wanted = frame.place(counter.at), fit(counter.label, 200, bold=True).width + 6, 26
        if box := room.nearest(*wanted, taken | plans, NEAR_LABEL) or room.nearest(*wanted, taken, FARTHEST_LABEL):
            taken |= room.under(box)
            yield counter, box


def _draw_surround(brush: Brush, map_view: HexMapView, frame: _HexViewport) -> None:
    box = frame.box
    brush.box(Box(0, 0, AXIS, box.bottom), SPACE, radius=0)
    brush.box(Box(0, box.bottom, WIDTH, FOOT), SPACE, radius=0)
    step = next(step for step in count(2, 2) if step * frame.scale * COLUMN >= 64)
    for x in (x for x in frame.columns if not x % step and box.left + 16 < frame.place((x, 0))[0] < box.right - 16):
        brush.write(fit(str(x), 80), (frame.place((x, 0))[0], box.bottom + 2), DIM, "centre")
    for y in (y for y in frame.rows if not y % step and box.top + 12 < frame.place((0, y))[1] < box.bottom - 12):
        brush.write(fit(str(y), 80), (AXIS - 4, frame.place((0, y))[1] - 13), DIM, "right")
    brush.box(Box(0, 0, WIDTH, HEAD), PANEL, radius=0)
    brush.write(fit(map_view.title, WIDTH - 32, 28, bold=True), (16, 11))
    top, left = box.bottom + 32, 16.0
    brush.box(Box(0, top, WIDTH, FOOT), PANEL, radius=0)
    for colour, dashed, name in (*TIES.values(), (INK, True, "ordered"), (mix(SPACE, YELLOW, 0.3), False, "lit")):
        _stroke(brush, [(left, top + 22), (left + 26, top + 22)], colour, 16 if name == "lit" else 3, dashed)
        brush.write(text := fit(name, 200), (left + 32, top + 9), MUTED)
        left += text.width + 58
    brush.write(fit("Enemies are ringed; a broken ring is a lost contact.", WIDTH), (16, top + 42), MUTED)


def _picture(map_view: HexMapView, frame: _HexViewport) -> bytes:
    brush = Brush(WIDTH, round(frame.box.bottom) + FOOT)
    _draw_ground(brush, map_view, frame)
    labels = list(_labels(map_view, frame))
    for counter, box in labels:
        brush.line(frame.place(counter.at), box.centre, DIM, 1)
    for counter in map_view.counters:
        draw_counter(brush, counter, frame.place(counter.at))
    for counter, box in labels:
        brush.box(box, SPACE, radius=4)
        brush.label(fit(counter.label, 200, bold=True), box, mix(colour_of(counter), INK, 0.25))
    _draw_surround(brush, map_view, frame)
    return brush.png()


def hex_map(map_view: HexMapView) -> bytes:
    return _picture(map_view, _HexViewport([map_view]))


def hex_animation(map_views: Sequence[HexMapView]) -> bytes:
    """A GIF that loops, in one steady view."""
    frame, file = _HexViewport(map_views), BytesIO()
    first, *rest = (Image.open(BytesIO(_picture(map_view, frame))) for map_view in map_views)
    first.save(file, "GIF", save_all=True, append_images=rest, duration=1200, loop=0)
    return file.getvalue()
