"""What a quick map is drawn on. Nothing large is smoothed: areas are dim, lines are dots, and the rest is sprites."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, dist, floor, log

from PIL import Image, ImageDraw

from bot.pictures.battle_map.brush import between
from bot.pictures.battle_map.free_space import CELL, FreeSpace
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import SPACE, Box, Colour, Point, towards
from bot.pictures.quick import sprites
from bot.pictures.zones import GOAL, names, outline
from rules.battle.maps.map_view import Zone

WIDTH, HEIGHT = 640, 480
_MARGIN = 48
_ZOOM_STEP = 1.12
_BESIDE = 28
_ROOM = FreeSpace(Box(0, 0, WIDTH, HEIGHT).inset(2))
_nearest_free = lru_cache(maxsize=256)(_ROOM.nearest)


def frame_round(points: Sequence[Point], least_span: float, ships: int = 0) -> Viewport:
    """Its zoom and centre move in steps, so that the view seldom shifts from one tap to the next."""
    xs, ys = zip(*points, strict=True)
    spans = (max(xs) - min(xs), WIDTH), (max(ys) - min(ys), HEIGHT)
    most = min((room - 2 * _MARGIN) / max(least_span, span) for span, room in spans)
    zoom = _ZOOM_STEP ** floor(log(most, _ZOOM_STEP))
    step = _MARGIN / 2 / zoom
    x, y = (round((min(each) + max(each)) / 2 / step) * step for each in (xs, ys))
    return Viewport(WIDTH, HEIGHT, (x, y), zoom, ships)


class QuickPicture:
    def __init__(self, frame: Viewport) -> None:
        self.frame = frame
        self._picture = Image.new("RGB", (WIDTH, HEIGHT), SPACE)
        self.draw = ImageDraw.Draw(self._picture)
        self._taken = 0

    def paste(self, sprite: Image.Image, at: Point, solid: bool = False) -> None:
        """Labels keep off what is solid."""
        left, top = round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)
        if -sprite.width < left < WIDTH and -sprite.height < top < HEIGHT:
            self._picture.paste(sprite, (left, top), sprite)
            if solid:
                self.keep_clear(Box(left, top, *sprite.size).inset(2))

    def keep_clear(self, box: Box) -> None:
        self._taken |= _ROOM.under(box)

    def put(self, sprite: Image.Image, place: Point, solid: bool = False) -> None:
        self.paste(sprite, self.frame.pixel(place), solid)

    def dots(self, path: Sequence[Point], size: float, ink: Colour, pitch: float) -> None:
        dot = sprites.dot_mask(size)
        half = dot.width / 2
        for start, end in pairwise(path):
            steps = min(200, ceil(dist(start, end) / pitch))
            for n in range(steps):
                x, y = between(start, end, n / steps)
                if -half < x < WIDTH + half and -half < y < HEIGHT + half:
                    self.draw.bitmap((round(x - half), round(y - half)), dot, ink)

    def wedge(self, at: Point, first: float, sweep: float, radius: float, ink: Colour) -> None:
        steps = ceil(sweep / 7.5)
        self.draw.polygon([at, *(towards(at, first + sweep * n / steps, radius) for n in range(steps + 1))], ink)

    def zones(self, zones: Sequence[Zone], bodies: Sequence[str] = (), corners: int = 36) -> None:
        """`bodies` are the names of those that are drawn already."""
        for zone in zones:
            self.dots(outline(zone, self.frame.pixel, self.frame.box, corners), 4, GOAL, 7)
            if not zone.edge and zone.name not in bodies:
                self.put(sprites.ring(6, GOAL), zone.at, solid=True)

    def zone_names(self, zones: Sequence[Zone], bodies: Sequence[str] = ()) -> None:
        for name, at in names(zones, self.frame.pixel, self.frame.box, bodies):
            self.label(sprites.caption(name, GOAL), at, 30)

    def label(self, sprite: Image.Image, at: Point, reach: float, leader: Colour | None = None) -> bool:
        box = self._beside(at, *sprite.size, min(reach, _BESIDE)) if leader else None
        box = box or self._nearest(at, *sprite.size, reach)
        if box and leader:
            foot = max(box.left, min(box.right, at[0])), max(box.top, min(box.bottom, at[1]))
            self.draw.line([between(at, foot, 0.4), foot], leader, 2)
        if box:
            self.paste(sprite, box.centre, solid=True)
        return box is not None

    def note(self, sprite: Image.Image, at: Point) -> None:
        """Just there, or not at all."""
        if self._is_free(Box(at[0] - sprite.width / 2, at[1] - sprite.height / 2, *sprite.size)):
            self.paste(sprite, at, solid=True)

    def _nearest(self, at: Point, width: int, height: int, reach: float) -> Box | None:
        """It depends only on what is near, and most of that is as it was at the last tap."""
        margin = reach + 2 * CELL
        near = Box(at[0] - width - margin, at[1] - height - margin, 2 * (width + margin), 2 * (height + margin))
        return _nearest_free(at, width, height, self._taken & _ROOM.under(near), reach)

    def _is_free(self, box: Box) -> bool:
        inside = 0 <= box.left <= WIDTH - box.width and 0 <= box.top <= HEIGHT - box.height
        return inside and not _ROOM.under(box) & self._taken

    def _beside(self, at: Point, width: int, height: int, gap: float) -> Box | None:
        """Most labels fit squarely to one side, which is much quicker to try than to search for a place."""
        (x, y), left, top = at, at[0] - width / 2, at[1] - height / 2
        corners = (x + gap, top), (x - gap - width, top), (left, y - gap - height), (left, y + gap)
        return next(filter(self._is_free, (Box(*corner, width, height) for corner in corners)), None)

    def jpeg(self) -> bytes:
        file = BytesIO()
        self._picture.save(file, "JPEG", quality=90)
        return file.getvalue()
