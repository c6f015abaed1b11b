"""The star map for the console. All that a week's orders cannot change is drawn once, and the routes go on top."""

from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import dist
from typing import Literal

from PIL import Image

from bot.pictures.battle_map.brush import Brush
from bot.pictures.canvas import INK, Point
from bot.pictures.quick import sprites
from bot.pictures.star_map import symbols
from bot.pictures.star_map.labels import side_index
from bot.pictures.star_map.layout import Path, layout_of
from bot.pictures.star_map.legend import ROW, draw_legend, legend_of
from bot.pictures.star_map.render import scene
from rules.campaign.starmap.map_view import MapFleet, Star, StarMapView
from rules.core.model import Tagged

_SHRINK = 0.75
_CAPTION_OVER_ROUTE = 0.65
_CLEAR_OF_A_SYSTEM = symbols.HOME_RADIUS + 2


class QuickStarMap(Tagged):
    kind: Literal["quick-star-map"] = "quick-star-map"
    chart: StarMapView
    focus: str | None = None
    """The system to ring."""


def quick_star_map(subject: QuickStarMap) -> bytes:
    chart = subject.chart
    layout = layout_of(tuple(star.system for star in chart.stars))
    backdrop, captions = _backdrop(chart.replace(stars=tuple(map(_without_orders, chart.stars))))
    picture = backdrop.copy()
    legs = {
        (start, end, n == 0, squadron.side)
        for star in chart.stars
        for squadron in star.squadrons
        for n, (start, end) in enumerate(pairwise((star.system.name, *squadron.route)))
    }
    for start, end, first, side in sorted(legs):
        sprite, corner = _leg(layout.path(start, end), side_index(side, chart), first)
        picture.paste(sprite, corner, sprite)
    if subject.focus:
        ring, (x, y) = sprites.ring(round((_CLEAR_OF_A_SYSTEM + 5) * _SHRINK), INK), layout.places[subject.focus]
        picture.paste(ring, (round(x * _SHRINK - ring.width / 2), round(y * _SHRINK - ring.height / 2)), ring)
    for box in captions if legs or subject.focus else ():
        picture.paste(Image.blend(picture.crop(box), backdrop.crop(box), _CAPTION_OVER_ROUTE), box)
    file = BytesIO()
    picture.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _without_orders(star: Star) -> Star:
    """One fleet to a side, however its orders split it."""
    if not star.squadrons:
        return star
    fleets = []
    for side in dict.fromkeys(squadron.side for squadron in star.squadrons):
        own = [squadron for squadron in star.squadrons if squadron.side == side]
        ships = sorted((ship for squadron in own for ship in squadron.ships), key=lambda ship: ship.id)
        fleets.append(MapFleet(side=side, ships=tuple(ships), points=sum(squadron.points for squadron in own)))
    return star.replace(squadrons=tuple(fleets))


@lru_cache(maxsize=16)
def _backdrop(chart: StarMapView) -> tuple[Image.Image, list[tuple[int, int, int, int]]]:
    """With its captions' edges. Threads share it, so it is only ever read. Its key names only the sides."""
    layout = layout_of(tuple(star.system for star in chart.stars))
    sides = legend_of(chart)[: len(chart.sides)]
    brush = Brush(layout.width, layout.height + round(max((side.corner[1] for side in sides), default=0)) + ROW + 8)
    draw_legend(brush, sides, layout.height)
    picture = brush.finished()
    drawn, captions = scene(chart, layout)
    picture.paste(drawn)
    edges = [(_shrunk(box.left), _shrunk(box.top), _shrunk(box.right), _shrunk(box.bottom)) for box in captions]
    return picture.resize((_shrunk(picture.width), _shrunk(picture.height)), Image.Resampling.LANCZOS), edges


def _shrunk(length: float) -> int:
    return round(length * _SHRINK)


@lru_cache(maxsize=256)
def _leg(lane: Path, side: int, first: bool) -> tuple[Image.Image, tuple[int, int]]:
    """An arrow along a lane, and where its corner goes."""
    start = symbols.tip_of(lane[::-1], _CLEAR_OF_A_SYSTEM)[0]
    path = [start, *(point for point in lane if dist(point, lane[0]) > _CLEAR_OF_A_SYSTEM)]
    xs, ys = [x * _SHRINK for x, _ in lane], [y * _SHRINK for _, y in lane]
    left, top = round(min(xs)) - 16, round(min(ys)) - 16

    def draw(brush: Brush, middle: Point) -> None:
        moved = [(x * _SHRINK - left, y * _SHRINK - top) for x, y in path]
        symbols.draw_leg(brush, moved, side, first, _CLEAR_OF_A_SYSTEM * _SHRINK)

    return sprites.sprite(max(xs) - left + 16, max(ys) - top + 16, draw), (left, top)
