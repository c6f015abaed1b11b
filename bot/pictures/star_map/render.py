"""The star map as one side knows it. Any thread may call this."""

from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image

from bot.pictures.bands import INNER, MARGIN
from bot.pictures.battle_map.brush import Brush, mix
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.canvas import DIM, INK, MUTED, PANEL, RULE, SPACE, Box, Point, fit
from bot.pictures.star_map import symbols
from bot.pictures.star_map.labels import draw_caption, draw_leader_line, place, side_index
from bot.pictures.star_map.layout import StarLayout, layout_of
from bot.pictures.star_map.legend import ROW, draw_legend, legend_of, sight_of
from rules.campaign.starmap.map_view import Star, StarMapView

_HEAD = 64
_LANE_BATTLE = 24
_PIXELS_A_SPECK = 5000


def star_map(chart: StarMapView) -> bytes:
    star_layout, key = layout_of(tuple(star.system for star in chart.stars)), legend_of(chart)
    foot = _HEAD + star_layout.height
    brush = Brush(star_layout.width, foot + round(max((entry.corner[1] for entry in key), default=0)) + ROW + 24)
    _draw_head(brush, chart, star_layout.width)
    brush.line((MARGIN, foot + 2), (star_layout.width - MARGIN, foot + 2), PANEL, 2)
    draw_legend(brush, key, foot + 12)
    picture = brush.finished()
    picture.paste(scene(chart, star_layout)[0], (0, _HEAD))
    file = BytesIO()
    # The fast octree would turn the glows into blotches.
    picture.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def _draw_head(brush: Brush, chart: StarMapView, width: int) -> None:
    week = fit(f"Week {chart.week}", INNER, 32, bold=True)
    public = "All laid open" if any(star.in_sight for star in chart.stars) else "What everyone knows"
    whose = fit(f"What {chart.viewer} knows" if chart.viewer else public, INNER - week.width - 24, 26)
    brush.write(week, (MARGIN, 14), INK)
    brush.write(whose, (width - MARGIN, 34 - whose.height / 2), MUTED, "right")


def scene(chart: StarMapView, star_layout: StarLayout) -> tuple[Image.Image, list[Box]]:
    """The map itself, and where its captions lie."""
    brush = Brush(star_layout.width, star_layout.height)
    _draw_ground(brush, chart, star_layout)
    besieged = {clash.system for clash in chart.clashes if not clash.lane_to}
    radii = {star.system.name: _radius(star, star.system.name in besieged) for star in chart.stars}
    heads = _draw_routes(brush, chart, star_layout, radii)
    lanes = (star_layout.path(clash.system, clash.lane_to) for clash in chart.clashes if clash.lane_to)
    fights = [path[len(path) // 2] for path in lanes]
    captions = place(chart, star_layout, radii, [*heads, *(Box.around(at, 2 * _LANE_BATTLE) for at in fights)])
    for caption in captions:
        draw_leader_line(brush, caption)
    for at in fights:
        symbols.draw_battle(brush, at, _LANE_BATTLE)
    for star in chart.stars:
        _draw_star(brush, star, chart, star_layout.places[star.system.name], star.system.name in besieged)
    for caption in captions:
        draw_caption(brush, caption)
    return brush.finished(), [caption.box for caption in captions]


def _radius(star: Star, besieged: bool) -> float:
    return symbols.BATTLE_RADIUS if besieged else symbols.HOME_RADIUS if star.is_home else symbols.RADIUS + 2


def _draw_ground(brush: Brush, chart: StarMapView, star_layout: StarLayout) -> None:
    specks = Random(0)
    for _ in range(star_layout.width * star_layout.height // _PIXELS_A_SPECK):
        at = specks.random() * star_layout.width, specks.random() * star_layout.height
        brush.disc(Box.around(at, 1.5 + 1.5 * specks.random()), mix(SPACE, RULE, 0.4 + 0.6 * specks.random()))
    for star in chart.stars:
        if star.holder:
            symbols.draw_glow(
                brush, star_layout.places[star.system.name], side_index(star.holder, chart), sight_of(star, chart)
            )
    for path in star_layout.lanes.values():
        brush.stroke(path, mix(RULE, DIM, 0.35), 3)


def _draw_routes(brush: Brush, chart: StarMapView, star_layout: StarLayout, radii: dict[str, float]) -> list[Box]:
    """Gives the arrows' heads, which no caption may hide."""
    heads = []
    for star in chart.stars:
        for squadron in star.squadrons:
            for n, (start, end) in enumerate(pairwise((star.system.name, *squadron.route))):
                path, side = star_layout.path(start, end), side_index(squadron.side, chart)
                symbols.draw_leg(brush, path, side, n == 0, radii[end] + 2)
                heads.append(Box.around(symbols.tip_of(path, radii[end] + 13)[0], 22))
    return heads


def _draw_star(brush: Brush, star: Star, chart: StarMapView, at: Point, besieged: bool) -> None:
    if besieged:
        symbols.draw_battle(brush, at)
        brush.disc(Box.around(at, 2 * symbols.RADIUS + 6), SPACE)
    if star.is_home:
        symbols.draw_home(brush, at, colour(side_index(star.home_of, chart)) if star.home_of else MUTED)
    holder = side_index(star.holder, chart) if star.holder else None
    symbols.draw_system(brush, at, sight_of(star, chart), holder, star.system.planet, star.system.value)
