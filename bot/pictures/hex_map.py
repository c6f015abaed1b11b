"""A side's map of a battle on hexes, as a still picture or as an animation."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import count, pairwise
from math import atan2, ceil, degrees, floor, sqrt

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
from rules.battle.maps.hex_map_view import HexCounter, HexMapView, HexShot
from rules.battle.maps.hexes import Hex, centre, shown

HEAD, FOOT = 56, 78
MARGIN = 3
LARGEST_HEX, SMALLEST_GRID = 56, 9
TALLEST = 900
COUNTER, NEAR_LABEL, FARTHEST_LABEL = 44, 32, 280
COLUMN = sqrt(3) / 2
GRID, MARKED = mix(SPACE, DIM, 0.4), mix(SPACE, DIM, 0.5)
MARKS_ACROSS, MARKS_UP = 130, 100
"""The fewest pixels between two labelled hexes."""
ENEMIES: tuple[Colour, ...] = (ORANGE, (226, 140, 220), (255, 105, 120), (200, 190, 150))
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
    "decoy": ((0, 11), (140, 10), (220, 10)),
}
"""Corners, by bearing from the bow and distance."""


class _HexViewport:
    """Cropped to what the side knows."""

    def __init__(self, map_views: Sequence[HexMapView]) -> None:
        hexes = [at for map_view in map_views for c in map_view.counters for at in (c.at, *c.trail, *c.plan)] or [
            (0, 0)
        ]
        hexes += (at for map_view in map_views for shot in map_view.shots for at in shot.ends)
        points = list(map(centre, hexes))
        xs, ys = zip(*points, *extent(on_hexes(map_views[0].zones), points), strict=True)
        across, up = (max(each) - min(each) + 2 * MARGIN for each in (xs, ys))
        self.scale = min(LARGEST_HEX, WIDTH / across, TALLEST / up)
        self.box = Box(0, HEAD, WIDTH, max(400, round(up * self.scale)))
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


def marked_hexes(columns: range, rows: range, scale: float) -> list[Hex]:
    """Those that are labelled, as closely as labels can be read. Their columns are even, so that rows are level."""
    across, up = (
        next(step for step in _round_numbers() if step * size >= least and not step % multiple)
        for size, least, multiple in ((scale * COLUMN, MARKS_ACROSS, 2), (scale, MARKS_UP, 1))
    )
    ys = [y for y in rows if not y % up]
    return [(x, y) for x in columns if not x % across for y in ys]


def _round_numbers() -> Iterator[int]:
    yield from (1, 2, 3, 4, 5, 6, 8)
    yield from (step * 10**power for power in count(1) for step in (1, 2, 5))


def mark_of(at: Hex, pixel: Callable[[Point], Point], scale: float) -> tuple[list[Point], Point]:
    """The corners of a labelled hex, and the middle of its label, which is just below it."""
    (x, y), size = pixel(centre(at)), max(scale, SMALLEST_GRID)
    return [towards((x, y), bearing, size / sqrt(3)) for bearing in range(30, 360, 60)], (x, y + size / 2 + 14)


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
    for at in marked_hexes(frame.columns, frame.rows, frame.scale):
        brush.fill(mark_of(at, frame.pixel, frame.scale)[0], MARKED)
    for zone in (zones := on_hexes(map_view.zones)):
        brush.stroke(outline(zone, frame.pixel, frame.box, corners=6), GOAL, 2)
    for name, (x, y) in names(zones, frame.pixel, frame.box):
        brush.write(fit(name, 240), (x, y - 13), GOAL, "centre")
    for tie in map_view.ties:
        colour, dashed, _ = TIES[tie.sort]
        _stroke(brush, [frame.place(end) for end in tie.ends], colour, 2, dashed)
    for counter in map_view.counters:
        for start, end in pairwise(map(frame.place, (*counter.trail, counter.at))):
            brush.line(start, end, mix(SPACE, team_colour(counter), 0.45 if map_view.teams else 0.3), 6)
        brush.dashes([frame.place(at) for at in counter.plan], INK, 3)
        if counter.plan:
            brush.disc(Box.around(frame.place(counter.plan[-1]), 10), INK)


def _draw_shots(brush: Brush, map_view: HexMapView, frame: _HexViewport) -> None:
    """Each runs a little to its own right, so that fire and its answer are both seen."""
    for shot in map_view.shots:
        (x, y), (to_x, to_y) = map(frame.place, shot.ends)
        aside = degrees(atan2(to_x - x, y - to_y)) + 90
        start, end = (towards(at, aside, 4) for at in ((x, y), (to_x, to_y)))
        colour = mix(team_colour(shot), INK, 0.3) if shot.hit else mix(SPACE, team_colour(shot), 0.7)
        _stroke(brush, [start, end], colour, 3 if shot.hit else 2, not shot.hit)
    held = {counter.at for counter in map_view.counters}
    for at in dict.fromkeys(shot.ends[1] for shot in map_view.shots if shot.hit):
        inner, outer = (22, 32) if at in held else (7, 16)
        brush.polygon([towards(frame.place(at), 18 * n, inner if n % 2 else outer) for n in range(20)], YELLOW)
        if at in held:
            brush.disc(Box.around(frame.place(at), 2 * inner - 4), SPACE)


def team_colour(of: HexCounter | HexShot) -> Colour:
    return BLUE if of.own else ENEMIES[of.team % len(ENEMIES)]


def colour_of(counter: HexCounter) -> Colour:
    colour = MUTED if counter.sort == "blip" and not counter.own else team_colour(counter)
    return mix(SPACE, colour, 0.6) if counter.stale else colour


def draw_counter(brush: Brush, counter: HexCounter, at: Point) -> None:
    """An enemy is ringed, for those who cannot rely on colour."""
    radius = 21 if counter.sort == "ship" else 16
    if not counter.own and counter.stale:
        brush.broken_ring(at, radius, colour_of(counter), 2, pitch=14)
    elif not counter.own:
        brush.ring(at, radius + 1, colour_of(counter), 2)
    if counter.sort == "blip":
        brush.label(fit("?", 30, bold=True), Box.around(at, 26), colour_of(counter))
        return
    brush.polygon([towards(at, 30 * counter.course + b, far) for b, far in SHAPES[counter.sort]], colour_of(counter))


def _zone_names(map_view: HexMapView, frame: _HexViewport) -> Iterator[Box]:
    for name, (x, y) in names(on_hexes(map_view.zones), frame.pixel, frame.box):
        yield Box(x - (width := fit(name, 240).width) / 2, y - 13, width, 26)


def _labels(map_view: HexMapView, frame: _HexViewport) -> Iterator[tuple[HexCounter, Box]]:
    """Each label goes in the nearest clear place. With none left it is only in the text beside the picture."""
    room, taken, plans = FreeSpace(frame.box), 0, 0
    for counter in map_view.counters:
        taken |= room.under(Box.around(frame.place(counter.at), COUNTER))
        for start, end in pairwise(map(frame.place, counter.plan)):
            plans |= room.along(start, end)
    for name in _zone_names(map_view, frame):
        plans |= room.under(name)
    for counter in sorted(map_view.counters, key=lambda counter: counter.sort != "ship"):
        wanted = frame.place(counter.at), fit(counter.label, 200, bold=True).width + 6, 26
        if box := room.nearest(*wanted, taken | plans, NEAR_LABEL) or room.nearest(*wanted, taken, FARTHEST_LABEL):
            taken |= room.under(box)
            yield counter, box


def _hex_labels(frame: _HexViewport, taken: Sequence[Box]) -> Iterator[tuple[str, Box]]:
    """One that would be cut off, or would cover something, is left out."""
    room, covered = FreeSpace(frame.box), 0
    for box in taken:
        covered |= room.under(box)
    for at in marked_hexes(frame.columns, frame.rows, frame.scale):
        (x, y), width = mark_of(at, frame.pixel, frame.scale)[1], fit(shown(at), 200).width + 4
        box = Box(x - width / 2, y - 12, width, 24)
        corners = (box.left, frame.place(at)[1]), (box.right, box.bottom)
        if all(map(frame.box.holds, corners)) and not room.under(box) & covered:
            yield shown(at), box


def _draw_surround(brush: Brush, map_view: HexMapView, frame: _HexViewport) -> None:
    """The key has only the lines that are on the map."""
    brush.box(Box(0, 0, WIDTH, HEAD), PANEL, radius=0)
    brush.write(fit(map_view.title, WIDTH - 32, 28, bold=True), (16, 11))
    top, left = frame.box.bottom, 16.0
    brush.box(Box(0, top, WIDTH, FOOT), PANEL, radius=0)
    key = [line for sort, line in TIES.items() if any(tie.sort == sort for tie in map_view.ties)]
    key += [(INK, True, "ordered")] * any(counter.plan for counter in map_view.counters)
    key += [(mix(SPACE, YELLOW, 0.3), False, "lit")] * any(counter.lit for counter in map_view.counters)
    key += [(mix(SPACE, BLUE, 0.45), False, "path")] * any(map_view.teams and c.trail for c in map_view.counters)
    key += [(INK, not hit, "hit" if hit else "miss") for hit in sorted({s.hit for s in map_view.shots}, reverse=True)]
    for colour, dashed, name in key:
        _stroke(brush, [(left, top + 55), (left + 26, top + 55)], colour, {"lit": 16, "path": 6}.get(name, 3), dashed)
        brush.write(text := fit(name, 200), (left + 32, top + 42), MUTED)
        left += text.width + 58
    if map_view.teams:
        _name_teams(brush, map_view, top + 9)
    else:
        brush.write(fit("Enemies are ringed; a broken ring is a lost contact.", WIDTH), (16, top + 9), MUTED)


def _name_teams(brush: Brush, map_view: HexMapView, top: float) -> None:
    words = [(name, ENEMIES[(n - 1) % len(ENEMIES)] if n else BLUE) for n, name in enumerate(map_view.teams[:5])]
    words[1:] = [(f"{name} (ringed)", colour) for name, colour in words[1:]] if len(words) == 2 else words[1:]
    words += [("dim: cloaked", MUTED)] * any(counter.stale for counter in map_view.counters)
    left = 16.0
    for name, colour in words:
        brush.write(text := fit(name, (WIDTH - 16) / len(words) - 16), (left, top), colour)
        left += text.width + 20


def _picture(map_view: HexMapView, frame: _HexViewport) -> bytes:
    brush = Brush(WIDTH, round(frame.box.bottom) + FOOT)
    _draw_ground(brush, map_view, frame)
    _draw_shots(brush, map_view, frame)
    labels = list(_labels(map_view, frame))
    taken = [Box.around(frame.place(counter.at), COUNTER) for counter in map_view.counters]
    taken += _zone_names(map_view, frame)
    for words, box in _hex_labels(frame, [*taken, *(box for _, box in labels)]):
        brush.label(fit(words, 200), box, DIM)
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
