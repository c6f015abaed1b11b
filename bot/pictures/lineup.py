"""The fleets of a single battle, face to face."""

from collections import Counter
from math import sqrt

from bot.pictures.battle_map.brush import Brush, mix
from bot.pictures.battle_map.ship_markers import ShipMarker, draw_marker
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.canvas import BLUE, DIM, INK, MUTED, SMALLEST_TEXT, SPACE, WIDTH, Align, Box, fit
from rules.campaign.planning.preview import Lineup, LineupSide
from rules.campaign.starmap.setup.seeded_choices import SeededChoices

_MARGIN = 24
_HEAD = 92
_ROW = 64
_LONGEST_HULL = 84
_MIDDLE = 90
"""Left clear between the fleets."""
_STARS = 70
_LARGEST_SIZE = 3


def lineup(subject: Lineup) -> bytes:
    """Sides stand in pairs, left and right."""
    pairs = [subject.sides[n : n + 2] for n in range(0, len(subject.sides), 2)]
    heights = [_HEAD + _ROW * max(len(set(side.ships)) for side in pair) for pair in pairs]
    brush = Brush(WIDTH, height := sum(heights) + _MARGIN)
    lots = SeededChoices(subject.sides[0].points)
    for _ in range(_STARS):
        brush.disc(Box.around((WIDTH * lots.fraction(), height * lots.fraction()), 2), mix(SPACE, DIM, 0.6))
    if any(body.sort == "planet" for body in subject.bodies):
        brush.disc(Box.around((WIDTH / 2, height / 2), _MIDDLE), mix(SPACE, BLUE, 0.35))
    largest = max(points for side in subject.sides for _, points in side.ships)
    for n, side in enumerate(subject.sides):
        _draw_side(brush, side, n, sum(heights[: n // 2]), max(1, largest))
    return brush.png()


def _draw_side(brush: Brush, side: LineupSide, n: int, top: float, largest: int) -> None:
    facing, room = -1 if n % 2 else 1, (WIDTH - _MIDDLE) / 2 - _MARGIN
    edge = WIDTH - _MARGIN if n % 2 else _MARGIN
    align: Align = "right" if n % 2 else "left"
    brush.write(fit(side.name, room, 32, bold=True), (edge, top + 16), colour(n), align)
    brush.write(fit(f"{side.points} points", room), (edge, top + 56), MUTED, align)
    for row, ((design, points), number) in enumerate(Counter(side.ships).items()):
        y = top + _HEAD + _ROW * (row + 0.5)
        label = fit(f"{number} × {design}" if number > 1 else design, room - _LONGEST_HULL, SMALLEST_TEXT + 2, lines=2)
        brush.write(label, (edge, y - label.height / 2), INK, align)
        share = sqrt(max(0, points) / largest)
        at, radius = (edge + facing * (room - _LONGEST_HULL / 2), y), _LONGEST_HULL / 2 * max(0.4, share)
        draw_marker(brush, ShipMarker(at, 90 * facing, min(_LARGEST_SIZE, int(share * 4)), radius, n))
