"""The armour and hull boxes of a ship's sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from math import ceil

from bot.pictures.bands import INNER, MARGIN, Band, caption, gap
from bot.pictures.canvas import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    PANEL,
    RULE,
    SPACE,
    YELLOW,
    Box,
    Canvas,
    Colour,
    Text,
    fit,
    star,
)
from rules.core.english import or_more
from rules.fullthrust.design import hull_rows
from rules.fullthrust.ship import FullThrustShip

_NUMBER_WIDTH = 52
_ROOM = INNER - _NUMBER_WIDTH
_LARGEST_PITCH = 48
_LONGEST_LINE = 30
"""A longer row wraps, since smaller boxes could not be counted on a phone."""


def armour_track(ft_ship: FullThrustShip) -> Iterator[Band]:
    if armour := ft_ship.design.armour:
        layers = ft_ship.design.armour_layers
        pitch = min(_pitch(max(ft_ship.design.rows)), _pitch(max(layers)))
        regenerating = ft_ship.design.regenerating
        key = ["outer layer first"] * (len(layers) > 1) + ["yellow regenerates"] * bool(regenerating)
        yield caption(f"Armour {ft_ship.armour_left}/{armour}", "  ·  ".join(key))
        each = zip_longest(layers, ft_ship.layers_left, regenerating, ft_ship.burnt_out, fillvalue=0)
        for boxes, left, some, burnt in each:
            regrows = range(boxes - some + burnt + 1, boxes + 1)
            yield _row(range(1, boxes + 1), boxes - left, pitch, {}, "", armour=True, regrows=regrows)


def hull_track(ft_ship: FullThrustShip) -> Iterator[Band]:
    design = ft_ship.design
    rows = [row for row in design.rows if row]
    crew = Counter(hull_rows.crew_boxes(design.hull, design.crew_factors))
    key = (
        ["★ crew factor"] * bool(crew)
        + ["/ spent"] * bool(ft_ship.consumed)
        + ["thresholds at row ends"] * (len(rows) > 1)
    )
    yield caption(f"Hull {ft_ship.hull_left}/{design.hull}", "  ·  ".join(key))
    first, spent = 1, range(design.hull - ft_ship.consumed + 1, design.hull + 1)
    for n, size in enumerate(rows, 1):
        need = hull_rows.loss_number(n) - design.flawed
        number = "" if n == len(rows) else or_more(need)
        yield _row(range(first, first + size), ft_ship.damage, _pitch(max(rows)), crew, number, spent=spent)
        if max(rows) > _LONGEST_LINE and number:
            yield gap(10)
        first += size


def _pitch(boxes: int) -> int:
    return min(_LARGEST_PITCH, _ROOM // min(boxes, _LONGEST_LINE))


def _row(
    boxes: range,
    lost: int,
    pitch: int,
    crew: Mapping[int, int],
    number: str,
    armour: bool = False,
    spent: range = range(0),
    regrows: range = range(0),
) -> Band:
    """Boxes are numbered along the whole track, and those up to `lost` are crossed off."""
    side = pitch - max(3, pitch // 9)

    def draw(canvas: Canvas, top: int) -> None:
        for n, count in enumerate(boxes):
            line, column = divmod(n, _LONGEST_LINE)
            box = Box(MARGIN + column * pitch, top + line * pitch, side, side)
            radius, whole = (side / 2 - 1, YELLOW if count in regrows else BLUE) if armour else (side / 10, INK)
            canvas.box(box, PANEL if count <= lost or count in spent else whole, radius=radius)
            if count in spent:
                canvas.slash(box.inset(side / 5), MUTED, max(2.5, side / 9))
            _crew_mark(canvas, box, crew.get(count, 0), RULE if count <= lost else SPACE)
            if count <= lost:
                canvas.cross(box.inset(side / 5), YELLOW if count in regrows else ORANGE, max(2.5, side / 9))
        if number:
            text = fit(number, _NUMBER_WIDTH, min(28, max(22, side)), bold=True)
            colour = ORANGE if boxes[-1] <= lost else MUTED
            canvas.write(text, (box.right + 8, box.centre[1] - text.height / 2), colour)

    return Band(ceil(len(boxes) / _LONGEST_LINE) * pitch, draw)


def _crew_mark(canvas: Canvas, box: Box, factors: int, colour: Colour) -> None:
    """Rounding can leave several crew factors in the last box, which then shows how many."""
    if factors == 1:
        x, y = box.centre
        canvas.polygon(star((x, y + box.width / 30), box.width * 0.44, box.width * 0.18, 5), colour)
    elif factors:
        mark = f"{factors}★" if factors < 10 and box.width >= 36 else str(factors)
        canvas.label(Text((mark,), int(box.width * min(0.95, 1.2 / len(mark))), bold=True), box, colour)
