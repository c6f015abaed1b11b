"""A small hex map of a side's orders. Any thread may call this."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, dist, floor, sqrt

from PIL import Image

from bot.pictures.battle_map.brush import Brush, mix
from bot.pictures.canvas import DIM, INK, MUTED, SPACE, YELLOW, Colour, Point, towards
from bot.pictures.hex_map import COLUMN, GRID, MARKED, SHAPES, colour_of, draw_counter, mark_of, marked_hexes
from bot.pictures.quick import sprites
from bot.pictures.quick.picture import HEIGHT, WIDTH, QuickPicture, frame_round
from bot.pictures.zones import extent, on_hexes
from rules.battle.maps.hex_map_view import HexCounter, HexMapView, Sort
from rules.battle.maps.hexes import Hex, centre, shown
from rules.core.grouping import grouped

_SMALLEST_GRID = 16
_FARTHEST_ENEMY = 20
"""Hexes. To show one beyond this would shrink the ship's own moves too much."""


def quick_plot(map_view: HexMapView, focus: str | None = None) -> bytes:
    """A JPEG. A focus that is not on the map gives the whole of it."""
    ship = next((counter for counter in map_view.counters if counter.own and counter.name == focus), None)
    page = QuickPicture(frame_round(_around(map_view, ship) if ship else _everything(map_view), least_span=8))
    pixel = page.frame.pixel
    for counter in [ship] if ship else map_view.counters:
        for sector in counter.lit:
            at, first = pixel(centre(counter.at)), 30 * counter.course + 45 * (sector - 1) - 22.5
            page.wedge(at, first, 45, counter.lit_to * page.frame.zoom, mix(SPACE, YELLOW, 0.1))
    marks = _grid(page)
    page.zones(zones := on_hexes(map_view.zones), corners=6)
    for place in ship.reachable if ship else ():
        page.put(sprites.dot(7, MUTED), centre(place), solid=True)
    for counter in (counter for counter in map_view.counters if counter.plan):
        path, focused = [pixel(centre(at)) for at in counter.plan], ship in (None, counter)
        page.dots(path, 6 if focused else 4, colour_of(counter), 7 if focused else 11)
        if counter.last_course is None:
            ring = sprites.ring(14 if focused else 7, INK if focused else colour_of(counter))
            page.paste(ring, path[-1], solid=True)
        else:
            page.paste(_heading(counter.last_course), path[-1], solid=True)
    for counter in map_view.counters:
        sign = _sign(counter.sort, counter.own, counter.team, counter.stale, counter.course)
        page.put(sign, centre(counter.at), solid=True)
    _phases(page, ship.stops if ship else ())
    for counter in sorted(map_view.counters, key=lambda counter: (counter is not ship, counter.sort != "ship")):
        ink: Colour = mix(colour_of(counter), INK, 0.25)
        if page.frame.box.holds(at := pixel(centre(counter.at))):
            page.label(sprites.caption(counter.label, ink, True), at, 56, ink)
    if ship and ship.plan and ship.plan[-1] != ship.at and not ship.stops:
        page.label(sprites.caption(shown(ship.plan[-1])), pixel(centre(ship.plan[-1])), 56, INK)
    page.zone_names(zones)
    for place, at in marks.items():
        page.note(sprites.caption(shown(place), DIM), at)
    return page.jpeg()


def _phases(page: QuickPicture, stops: Sequence[tuple[int, Hex]]) -> None:
    for at, alike in grouped(stops, lambda stop: stop[1]).items():
        if at != stops[-1][1]:
            page.put(sprites.dot(9, INK), centre(at), solid=True)
        page.label(sprites.caption(",".join(str(phase) for phase, _ in alike)), page.frame.pixel(centre(at)), 44, INK)


@lru_cache(maxsize=12)
def _heading(course: int) -> Image.Image:
    def draw(brush: Brush, at: Point) -> None:
        brush.polygon([towards(at, 30 * course + bearing, 0.85 * far) for bearing, far in SHAPES["ship"]], INK)

    return sprites.sprite(32, 32, draw)


@lru_cache(maxsize=256)
def _sign(sort: Sort, own: bool, team: int, stale: bool, course: int) -> Image.Image:
    counter = HexCounter(
        name="", label="", sort=sort, own=own, team=team, stale=stale, at=(0, 0), course=course, speed=0
    )
    return sprites.sprite(46, 46, lambda brush, at: draw_counter(brush, counter, at))


def _everything(map_view: HexMapView) -> list[Point]:
    points = [centre(at) for counter in map_view.counters for at in (counter.at, *counter.plan)] or [(0, 0)]
    return [*points, *extent(on_hexes(map_view.zones), points)]


def _around(map_view: HexMapView, ship: HexCounter) -> list[Point]:
    here = centre(ship.at)
    enemies = sorted((centre(each.at) for each in map_view.counters if not each.own), key=lambda at: dist(at, here))
    nearest = [at for at in enemies[:1] if dist(at, here) <= _FARTHEST_ENEMY]
    return [here, *map(centre, (*ship.plan, *ship.reachable)), *nearest]


def _grid(page: QuickPicture) -> dict[Hex, Point]:
    """Returns where the label of each marked hex goes."""
    frame = page.frame
    (x, y), across, up = frame.centre, WIDTH / 2 / frame.zoom, HEIGHT / 2 / frame.zoom
    columns = range(floor((x - across) / COLUMN), ceil((x + across) / COLUMN) + 1)
    rows = range(floor(y - up) - 1, ceil(y + up) + 2)
    corners = [towards((0, 0), bearing, frame.zoom / sqrt(3)) for bearing in (-90, -30, 30, 90)]
    for column in columns if frame.zoom >= _SMALLEST_GRID else ():
        for row in rows:
            left, top = frame.pixel(centre((column, row)))
            page.draw.line([(left + dx, top + dy) for dx, dy in corners], GRID)
    labels = {}
    for at in marked_hexes(columns, rows, frame.zoom):
        if frame.box.holds(frame.pixel(centre(at))):
            outline, labels[at] = mark_of(at, frame.pixel, frame.zoom)
            page.draw.polygon(outline, MARKED)
    return labels
