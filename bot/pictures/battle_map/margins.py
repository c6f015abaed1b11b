"""What stands around the table: the title above, and the key, scale and clock rose below."""

from collections.abc import Sequence
from functools import partial

from PIL import Image

from bot.pictures.battle_map.brush import Brush
from bot.pictures.battle_map.legend import BattleLegendEntry, plain, signs
from bot.pictures.battle_map.ship_markers import DEGREES_A_POINT
from bot.pictures.battle_map.side_colours import draw_emblem
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import DIM, INK, MUTED, PANEL, Box, Point, fit, towards
from rules.battle.maps.map_view import MapView

_PAD = 14
_ROW = 32
_ROSE = 124
_SAMPLE = 30
_TITLE = 30


class Margins:
    """It suits all of its maps, so that an animation's frames are of one size."""

    def __init__(self, map_views: Sequence[MapView], frame: Viewport) -> None:
        self._width = frame.width
        self._titles = {
            map_view.title: fit(map_view.title, frame.width - 2 * _PAD, _TITLE, bold=True, lines=2)
            for map_view in map_views
        }
        self._head = max(title.height for title in self._titles.values()) + _PAD
        self._headers: dict[str, Image.Image] = {}
        self._footer = _footer(map_views, frame)

    def around(self, scene: Image.Image, title: str) -> Image.Image:
        if title not in self._headers:
            brush, text = Brush(self._width, self._head, PANEL), self._titles[title]
            brush.write(text, (_PAD, (self._head - text.height) / 2))
            self._headers[title] = brush.finished()
        page = Image.new("RGB", (self._width, self._head + scene.height + self._footer.height))
        page.paste(self._headers[title])
        page.paste(scene, (0, self._head))
        page.paste(self._footer, (0, self._head + scene.height))
        return page


def _footer(map_views: Sequence[MapView], frame: Viewport) -> Image.Image:
    room = frame.width - _ROSE - 2 * _PAD
    names = max((map_view.sides for map_view in map_views), key=len)
    longest = (room if sum(map(bool, names)) <= 4 else room / 2 - _PAD) - _SAMPLE - 6
    sides = [
        BattleLegendEntry(fit(name, longest, bold=True), partial(_side, side))
        for side, name in enumerate(names)
        if name
    ]
    placed: list[tuple[BattleLegendEntry, Point]] = []
    y = _PAD / 2 - _ROW / 2
    for group in (sides, signs(map_views, frame)):
        x = float(room)
        for entry in group:
            width = entry.text.width + (_SAMPLE + 6 if entry.draw else 0)
            if x + width > room:
                x, y = 0, y + _ROW
            placed.append((entry, (_PAD + x, y)))
            x += width + _PAD
    height = max(_ROSE, round(y + 1.5 * _ROW + _PAD / 2))
    brush = Brush(frame.width, height, PANEL)
    for entry, (x, y) in placed:
        if entry.draw:
            entry.draw(brush, (x + _SAMPLE / 2, y))
            x += _SAMPLE + 6
        brush.write(entry.text, (x, y - entry.text.height / 2), INK if entry.text.bold else MUTED)
    _scale_bar(brush, frame, (_PAD, height - _ROW / 2 - _PAD / 2))
    _rose(brush, (frame.width - _ROSE / 2 - 4, height / 2))
    return brush.finished()


def _side(side: int, brush: Brush, at: Point) -> None:
    draw_emblem(brush, side, at, 22)


def _scale_bar(brush: Brush, frame: Viewport, at: Point) -> None:
    (left, y), length = at, frame.round_length(80)
    right = left + length * frame.zoom
    brush.stroke([(left, y - 6), (left, y + 4), (right, y + 4), (right, y - 6)], MUTED, 2)
    text = plain(f"{length:g} MU")
    brush.write(text, (right + 10, y - text.height / 2), MUTED)


def _rose(brush: Brush, centre: Point) -> None:
    for course in range(1, 13):
        bearing, quarter = course * DEGREES_A_POINT, course % 3 == 0
        ends = [towards(centre, bearing, radius) for radius in (8 if quarter else 20, 30)]
        brush.stroke(ends, MUTED if quarter else DIM, 2)
        if quarter:
            brush.label(plain(str(course)), Box.around(towards(centre, bearing, 44), 0), MUTED)
