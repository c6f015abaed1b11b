"""How sides are told apart: by a colour, and by an emblem for those who cannot rely on one."""

from bot.pictures.battle_map.brush import Brush
from bot.pictures.canvas import BLUE, ORANGE, Colour, Point, star, towards
from rules.battle.maps.map_view import MapView

COLOURS: tuple[Colour, ...] = (
    BLUE,
    ORANGE,
    (241, 246, 52),
    (168, 68, 255),
    (80, 255, 157),
    (251, 67, 85),
    (216, 252, 255),
    (30, 134, 140),
)
"""Every pair stays apart under protanopia, deuteranopia and tritanopia."""
EMBLEM = 16

_MIDDLE = (0, 0)
_EMBLEMS: tuple[list[Point], ...] = (
    star(_MIDDLE, 0.9, 0.9, 10),
    [(0, -1), (1.05, 0.85), (-1.05, 0.85)],
    [towards(_MIDDLE, bearing, 1.15) for bearing in (45, 135, 225, 315)],
    star(_MIDDLE, 1.2, 0.5, 5),
    [(0, -1.2), (0.85, 0), (0, 1.2), (-0.85, 0)],
    [(-0.9, -1), (0.9, -1), (-0.9, 1), (0.9, 1)],
    [(0, 1), (1.05, -0.85), (-1.05, -0.85)],
    [(-0.45, -1.15), (0.45, -1.15), (0.45, 1.15), (-0.45, 1.15)],
)


def colour(side: int) -> Colour:
    return COLOURS[side % len(COLOURS)]


def emblem(side: int) -> list[Point]:
    """Each time that the colours come round again, they are paired with other emblems."""
    return _EMBLEMS[(side + side // len(COLOURS)) % len(_EMBLEMS)]


def in_campaign_colours(map_view: MapView) -> MapView:
    """With each side numbered as in the campaign, and no name for those that are not in the battle."""
    colours = map_view.colours
    if colours == tuple(range(len(colours))):
        return map_view
    names = dict(zip(colours, map_view.sides, strict=True))
    return map_view.replace(
        sides=tuple(names.get(n, "") for n in range(max(colours) + 1)),
        colours=(),
        marks=tuple(mark.replace(side=colours[mark.side]) for mark in map_view.marks),
        tokens=tuple(token.replace(side=colours[token.side]) for token in map_view.tokens),
        plots=tuple(
            plot.replace(placed=tuple(each.replace(side=colours[each.side]) for each in plot.placed))
            if plot.placed
            else plot
            for plot in map_view.plots
        ),
        fire=tuple(line.replace(side=colours[line.side]) for line in map_view.fire),
    )


def draw_emblem(brush: Brush, side: int, centre: Point, size: float = EMBLEM) -> None:
    brush.fill([(centre[0] + x * size / 2, centre[1] + y * size / 2) for x, y in emblem(side)], colour(side))
