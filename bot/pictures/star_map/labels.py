"""What is written beside each system, and where there is room for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from math import dist
from operator import or_

from bot.pictures.battle_map.brush import Brush, between, faint, mix
from bot.pictures.battle_map.free_space import FreeSpace
from bot.pictures.canvas import INK, MUTED, SMALLEST_TEXT, SPACE, Box, Point, Text, fit
from bot.pictures.star_map.layout import StarLayout
from bot.pictures.star_map.symbols import BADGE, RADIUS, draw_flag, draw_mission, draw_plate, draw_yard
from rules.campaign.starmap.map_view import Star, StarMapView

_LONGEST = 170
_FLAG = 22
_PLATE = 28
_PAD = 3
_ALOOF = 22
"""A caption keeps this far from other systems if it can, so as not to be taken for theirs."""


@dataclass(frozen=True)
class LabelRow:
    text: Text
    side: int | None = None
    """Whose emblem stands before it."""
    fleet: bool = False
    bright: bool = False
    yard: bool = False
    mission: bool = False

    @property
    def width(self) -> float:
        marks = _FLAG * (self.side is not None) + (BADGE + _PAD) * (self.yard + self.mission)
        return self.text.width + marks + 16 * self.fleet

    @property
    def height(self) -> float:
        return _PLATE + 2 if self.fleet else self.text.height


@dataclass(frozen=True)
class SystemLabel:
    rows: tuple[LabelRow, ...]
    box: Box
    anchor: Point
    radius: float


def line(text: str, bold: bool = False) -> Text:
    return Text((text,), SMALLEST_TEXT, bold)


def side_index(side: str, chart: StarMapView) -> int:
    """A prize may have passed to a side that has no home."""
    return chart.sides.index(side) if side in chart.sides else len(chart.sides)


def rows_of(star: Star, chart: StarMapView) -> Iterator[LabelRow]:
    bright = star.in_sight or chart.viewer is None
    name = fit(star.system.name, _LONGEST, bold=bright, lines=2)
    holder = side_index(star.holder, chart) if star.holder else None
    yield LabelRow(name, holder, bright=bright, yard=star.system.yard, mission=star.mission is not None)
    if star.home_of and star.home_of != star.holder:
        yield LabelRow(line("home"), side_index(star.home_of, chart))
    elif star.is_home and not star.home_of and not star.holder:
        yield LabelRow(line("vacant home"))
    if star.squadrons and not star.in_sight:
        yield LabelRow(line(f"week {star.seen}"))
    for side, moving in dict.fromkeys((squadron.side, bool(squadron.route)) for squadron in star.squadrons):
        alike = [squadron for squadron in star.squadrons if (squadron.side, bool(squadron.route)) == (side, moving)]
        size = f"{sum(len(s.ships) for s in alike)} · {sum(s.points for s in alike)}{' →' * moving}"
        yield LabelRow(line(size, bold=True), side_index(side, chart), fleet=True, bright=star.in_sight)


def place(
    chart: StarMapView, star_layout: StarLayout, radii: Mapping[str, float], avoid: Sequence[Box]
) -> list[SystemLabel]:
    """Clear of the lanes where that is close by, and always clear of the systems and of each other."""
    room, taken, lanes = FreeSpace(Box(4, 0, star_layout.width - 8, star_layout.height)), 0, 0
    for box in (*avoid, *(Box.around(at, 2 * radii[name]) for name, at in star_layout.places.items())):
        taken |= room.under(box)
    for path in star_layout.lanes.values():
        for start, end in pairwise(path):
            lanes |= room.along(start, end)
    environs = {name: room.under(Box.around(at, 2 * (radii[name] + _ALOOF))) for name, at in star_layout.places.items()}
    wanted = {star.system.name: tuple(rows_of(star, chart)) for star in chart.stars}
    captions = []
    for name, rows in sorted(wanted.items(), key=lambda item: -_size(item[1])[0] * _size(item[1])[1]):
        at, radius, (width, height) = star_layout.places[name], radii[name], _size(rows)
        others = reduce(or_, (cells for other, cells in environs.items() if other != name), 0)
        box = (
            room.nearest(at, width, height, taken | others | lanes, radius + 16)
            or room.nearest(at, width, height, taken | others, radius + 8)
            or room.nearest(at, width, height, taken | lanes, radius + 16)
            or room.nearest(at, width, height, taken)
            or Box(max(0, min(star_layout.width - width, at[0] - width / 2)), at[1] + radius, width, height)
        )
        taken |= room.under(box.inset(-2))
        captions.append(SystemLabel(rows, box, at, radius))
    return captions


def _size(rows: Sequence[LabelRow]) -> tuple[float, float]:
    return max(row.width for row in rows) + 2 * _PAD, sum(row.height for row in rows) + _PAD


def draw_leader_line(brush: Brush, caption: SystemLabel) -> None:
    box, (x, y) = caption.box, caption.anchor
    foot = max(box.left, min(box.right, x)), max(box.top, min(box.bottom, y))
    if (gap := dist(caption.anchor, foot)) > caption.radius + 18:
        brush.dashes([between(caption.anchor, foot, RADIUS / gap), foot], INK, 1.5, 3, 3)


def draw_caption(brush: Brush, caption: SystemLabel) -> None:
    """Its rows line up on the side towards the system."""
    box, x = caption.box.inset(_PAD), caption.anchor[0]
    share = 0 if x < box.left else 1 if x > box.right else 0.5
    top = caption.box.top + 1
    for row in caption.rows:
        draw_row(brush, row, (box.left + share * (box.width - row.width), top))
        top += row.height


def draw_row(brush: Brush, row: LabelRow, corner: Point) -> None:
    left, top = corner
    ink, flag = INK if row.bright else mix(MUTED, SPACE, 0.1), None
    if row.fleet:
        ink = flag = draw_plate(brush, Box(left, top + 2, row.width, _PLATE), row.side or 0, row.bright)
        left, top = left + 8, top + 3
    else:
        brush.shade(Box(left, top + 1, row.width, row.height - 2), faint(SPACE, 0.6))
    middle = top + row.text.leading / 2
    if row.side is not None:
        draw_flag(brush, (left + 9, middle), row.side, flag)
        left += _FLAG
    brush.write(row.text, (left, top), ink)
    left += row.text.width + _PAD + BADGE / 2
    if row.yard:
        draw_yard(brush, (left, middle))
    if row.mission:
        draw_mission(brush, (left + (BADGE + _PAD) * row.yard, middle))
