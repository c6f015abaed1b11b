"""The signs on the star map, each drawn about a point so that the key can show it too."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from typing import Literal

from bot.pictures.battle_map.brush import Brush, faint, mix
from bot.pictures.battle_map.side_colours import colour, emblem
from bot.pictures.canvas import DIM, INK, MUTED, PANEL, SMALLEST_TEXT, SPACE, Box, Colour, Point, Text, star, towards

RADIUS = 21
HOME_RADIUS = RADIUS + 8
BATTLE_RADIUS = RADIUS + 21
BADGE = 24
FLAME: Colour = (255, 92, 92)

Sight = Literal["now", "old", "never"]


def draw_system(
    brush: Brush, at: Point, sight: Sight, holder: int | None, planet: bool, value: int, radius: float = RADIUS
) -> None:
    """Solid in sight, hollow when last seen some time ago, and broken if never seen. A planet is round."""
    ink = MUTED if holder is None else colour(holder)
    if not planet and not value:
        radius *= 0.75
    outline = star(at, radius, radius, 20) if planet else star(at, radius * 1.2, radius * 1.2, 2)
    brush.fill(outline, ink if sight == "now" else SPACE)
    if sight == "old":
        brush.loop(outline, ink, 3)
    elif sight == "never" and planet:
        brush.broken_ring(at, radius, DIM, 2.5, 11)
    elif sight == "never":
        brush.dashes([*outline, outline[0]], DIM, 2.5, 7, 5)
    if value:
        figure = Text((str(value),), SMALLEST_TEXT + 4 * (value < 100 and radius >= RADIUS), bold=True)
        brush.label(figure, Box.around(at, 2 * radius), SPACE if sight == "now" else MUTED)


def draw_glow(brush: Brush, at: Point, side: int, sight: Sight) -> None:
    for radius in range(RADIUS + 6, 3 * RADIUS + 6, 6):
        brush.fill(star(at, radius, radius, 24), faint(colour(side), 0.035 if sight == "now" else 0.015))


def draw_home(brush: Brush, at: Point, ink: Colour, radius: float = HOME_RADIUS) -> None:
    brush.disc(Box.around(at, 2 * radius), SPACE)
    brush.ring(at, radius, ink, 3)


def draw_battle(brush: Brush, at: Point, radius: float = BATTLE_RADIUS) -> None:
    brush.fill(star(at, radius, radius * 0.62, 12), FLAME)
    brush.fill(star(at, radius * 0.7, radius * 0.42, 12), INK)


def draw_yard(brush: Brush, at: Point, ink: Colour = MUTED) -> None:
    """An anchor."""
    x, y = at
    brush.ring((x, y - 8), 4, ink, 2)
    brush.stroke([(x, y - 5), (x, y + 10)], ink, 2.5)
    brush.stroke([(x - 5, y - 2), (x + 5, y - 2)], ink, 2)
    brush.stroke([towards((x, y + 1), bearing, 9) for bearing in range(100, 261, 20)], ink, 2.5)


def draw_mission(brush: Brush, at: Point) -> None:
    brush.box(Box.around(at, BADGE), INK, radius=6)
    brush.label(Text(("!",), SMALLEST_TEXT, bold=True), Box.around(at, BADGE), SPACE)


def draw_flag(brush: Brush, at: Point, side: int, ink: Colour | None = None) -> None:
    brush.fill([(at[0] + 8 * x, at[1] + 8 * y) for x, y in emblem(side)], ink or colour(side))


def draw_plate(brush: Brush, box: Box, side: int, current: bool) -> Colour:
    """What a fleet's size is written on. Gives the ink for that."""
    ink = colour(side)
    brush.box(box, ink if current else mix(SPACE, PANEL, 0.5), ink, radius=box.height / 2)
    return SPACE if current else mix(ink, INK, 0.25)


def tip_of(path: Sequence[Point], short_by: float) -> tuple[Point, float]:
    """The place so far short of a path's end, and the bearing back along the path from there."""
    (x, y), end = next((point for point in reversed(path) if dist(point, path[-1]) > short_by), path[0]), path[-1]
    bearing = degrees(atan2(x - end[0], end[1] - y))
    return towards(end, bearing, short_by), bearing


def draw_leg(brush: Brush, path: Sequence[Point], side: int, first: bool, short_by: float = 0) -> None:
    """This week's move is solid, and later ones are dashed."""
    (tip, bearing), ink = tip_of(path, short_by), colour(side)
    points = [
        path[0],
        *(point for point in path[1:] if dist(point, path[-1]) > short_by + 14),
        towards(tip, bearing, 14),
    ]
    if first:
        brush.stroke(points, ink, 6)
    else:
        for n in range(0, len(points) - 1, 2):
            brush.stroke(points[n : n + 2], ink, 5)
    brush.fill([tip, towards(tip, bearing + 28, 22), towards(tip, bearing - 28, 22)], ink)
