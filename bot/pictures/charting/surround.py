"""What stands around the table: the title above, and the key, scale and clock rose below."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PIL import Image

from bot.pictures.canvas import DIM, INK, MUTED, PANEL, SMALLEST_TEXT, Box, Point, Text, fit, towards
from bot.pictures.charting.brush import Brush
from bot.pictures.charting.frame import MOST_TO_SCALE, Frame
from bot.pictures.charting.hulls import DEGREES_A_POINT, Hull, draw_hull
from bot.pictures.charting.labels import draw_hull_bar
from bot.pictures.charting.plots import draw_aim
from bot.pictures.charting.scene import draw_fire, draw_trail
from bot.pictures.charting.sides import colour, draw_emblem
from rules.battle.chart import Chart
from rules.core.ships import State

_PAD = 14
_ROW = 32
_ROSE = 124
_SAMPLE = 30
_TITLE = 30


@dataclass(frozen=True)
class _Entry:
    text: Text
    draw: Callable[[Brush, Point], None] | None


class Surround:
    """It suits all of its charts, so that an animation's frames are of one size."""

    def __init__(self, charts: Sequence[Chart], frame: Frame) -> None:
        self._width = frame.width
        self._titles = {
            chart.title: fit(chart.title, frame.width - 2 * _PAD, _TITLE, bold=True, lines=2) for chart in charts
        }
        self._head = max(title.height for title in self._titles.values()) + _PAD
        self._headers: dict[str, Image.Image] = {}
        self._footer = _footer(charts, frame)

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


def _footer(charts: Sequence[Chart], frame: Frame) -> Image.Image:
    room = frame.width - _ROSE - 2 * _PAD
    names = max((chart.sides for chart in charts), key=len)
    longest = (room if len(names) <= 4 else room / 2 - _PAD) - _SAMPLE - 6
    sides = [_Entry(fit(name, longest, bold=True), partial(_side, side)) for side, name in enumerate(names)]
    placed: list[tuple[_Entry, Point]] = []
    y = _PAD / 2 - _ROW / 2
    for group in (sides, list(_signs(charts))):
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


def _signs(charts: Sequence[Chart]) -> Iterator[_Entry]:
    """Only those that are on the map."""
    marks = [mark for chart in charts for mark in chart.marks]
    plots = [plot for chart in charts for plot in chart.plots]
    if any(mark.trail for mark in marks):
        yield _Entry(_plain("last move"), lambda brush, at: draw_trail(brush, _across(at), 0))
    if any(chart.fire for chart in charts):
        yield _Entry(_plain("fire"), lambda brush, at: draw_fire(brush, _across(at)[0], at, side=0, damage=2))
    if any(mark.hull < 1 and mark.state is State.ACTIVE for mark in marks):
        yield _Entry(_plain("hull left"), lambda brush, at: draw_hull_bar(brush, Box(*_across(at)[0], 26, 3), 0.6, INK))
    for state in State:
        if state is not State.ACTIVE and any(mark.state is state for mark in marks):
            yield _Entry(_plain(state.value), partial(_state, state))
    if plots:
        yield _Entry(_plain("ordered"), lambda brush, at: brush.dashes(_across(at), colour(0), 3.5, gap=6))
    if any(plot.targets for plot in plots):
        yield _Entry(_plain("target"), lambda brush, at: draw_aim(brush, _across(at)[0], at, sight=10))
    if len(plots) > MOST_TO_SCALE and any(plot.sectors for plot in plots):
        yield _Entry(_plain("(arcs not to scale)"), None)


def _plain(text: str) -> Text:
    return Text((text,), SMALLEST_TEXT, bold=False)


def _across(at: Point) -> tuple[Point, Point]:
    return (at[0] - 13, at[1]), (at[0] + 13, at[1])


def _side(side: int, brush: Brush, at: Point) -> None:
    draw_emblem(brush, side, at, 22)


def _state(state: State, brush: Brush, at: Point) -> None:
    draw_hull(brush, Hull(at, 90, size=2, radius=15, side=0, state=state))


def _scale_bar(brush: Brush, frame: Frame, at: Point) -> None:
    (left, y), length = at, frame.round_length(80)
    right = left + length * frame.zoom
    brush.stroke([(left, y - 6), (left, y + 4), (right, y + 4), (right, y - 6)], MUTED, 2)
    text = _plain(f"{length:g} MU")
    brush.write(text, (right + 10, y - text.height / 2), MUTED)


def _rose(brush: Brush, centre: Point) -> None:
    for course in range(1, 13):
        bearing, quarter = course * DEGREES_A_POINT, course % 3 == 0
        ends = [towards(centre, bearing, radius) for radius in (8 if quarter else 20, 30)]
        brush.stroke(ends, MUTED if quarter else DIM, 2)
        if quarter:
            brush.label(_plain(str(course)), Box.around(towards(centre, bearing, 44), 0), MUTED)
