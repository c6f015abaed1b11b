"""The star map as one side knows it. Any thread may call this."""

from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image

from bot.pictures.canvas import DIM, INK, MUTED, PANEL, RULE, SPACE, Box, Point, fit
from bot.pictures.charting.brush import Brush, mix
from bot.pictures.charting.sides import colour
from bot.pictures.page import INNER, MARGIN
from bot.pictures.stars import signs
from bot.pictures.stars.captions import draw_caption, draw_tether, place, seat_of
from bot.pictures.stars.key import ROW, draw_key, key_of, sight_of
from bot.pictures.stars.sky import Sky, sky_of
from rules.campaign.starmap.charts import Star, StarChart

_HEAD = 64
_LANE_BATTLE = 24
_PIXELS_A_SPECK = 5000


def star_map(chart: StarChart) -> bytes:
    sky, key = sky_of(tuple(star.system for star in chart.stars)), key_of(chart)
    foot = _HEAD + sky.height
    brush = Brush(sky.width, foot + round(max((entry.corner[1] for entry in key), default=0)) + ROW + 24)
    _draw_head(brush, chart, sky.width)
    brush.line((MARGIN, foot + 2), (sky.width - MARGIN, foot + 2), PANEL, 2)
    draw_key(brush, key, foot + 12)
    picture = brush.finished()
    picture.paste(_scene(chart, sky), (0, _HEAD))
    file = BytesIO()
    # The fast octree would turn the glows into blotches.
    picture.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def _draw_head(brush: Brush, chart: StarChart, width: int) -> None:
    week = fit(f"Week {chart.week}", INNER, 32, bold=True)
    public = "All laid open" if any(star.in_sight for star in chart.stars) else "What everyone knows"
    whose = fit(f"What {chart.viewer} knows" if chart.viewer else public, INNER - week.width - 24, 26)
    brush.write(week, (MARGIN, 14), INK)
    brush.write(whose, (width - MARGIN, 34 - whose.height / 2), MUTED, "right")


def _scene(chart: StarChart, sky: Sky) -> Image.Image:
    brush = Brush(sky.width, sky.height)
    _draw_ground(brush, chart, sky)
    besieged = {clash.system for clash in chart.clashes if not clash.lane_to}
    radii = {star.system.name: _radius(star, star.system.name in besieged) for star in chart.stars}
    heads = _draw_routes(brush, chart, sky, radii)
    lanes = (sky.path(clash.system, clash.lane_to) for clash in chart.clashes if clash.lane_to)
    fights = [path[len(path) // 2] for path in lanes]
    captions = place(chart, sky, radii, [*heads, *(Box.around(at, 2 * _LANE_BATTLE) for at in fights)])
    for caption in captions:
        draw_tether(brush, caption)
    for at in fights:
        signs.draw_battle(brush, at, _LANE_BATTLE)
    for star in chart.stars:
        _draw_star(brush, star, chart, sky.places[star.system.name], star.system.name in besieged)
    for caption in captions:
        draw_caption(brush, caption)
    return brush.finished()


def _radius(star: Star, besieged: bool) -> float:
    return signs.BATTLE_RADIUS if besieged else signs.HOME_RADIUS if star.is_home else signs.RADIUS + 2


def _draw_ground(brush: Brush, chart: StarChart, sky: Sky) -> None:
    specks = Random(0)
    for _ in range(sky.width * sky.height // _PIXELS_A_SPECK):
        at = specks.random() * sky.width, specks.random() * sky.height
        brush.disc(Box.around(at, 1.5 + 1.5 * specks.random()), mix(SPACE, RULE, 0.4 + 0.6 * specks.random()))
    for star in chart.stars:
        if star.holder:
            signs.draw_glow(brush, sky.places[star.system.name], seat_of(star.holder, chart), sight_of(star, chart))
    for path in sky.lanes.values():
        brush.stroke(path, mix(RULE, DIM, 0.35), 3)


def _draw_routes(brush: Brush, chart: StarChart, sky: Sky, radii: dict[str, float]) -> list[Box]:
    """Gives the arrows' heads, which no caption may hide."""
    heads = []
    for star in chart.stars:
        for squadron in star.squadrons:
            for n, (start, end) in enumerate(pairwise((star.system.name, *squadron.route))):
                path, side = sky.path(start, end), seat_of(squadron.side, chart)
                signs.draw_leg(brush, path, side, n == 0, radii[end] + 2)
                heads.append(Box.around(signs.tip_of(path, radii[end] + 13)[0], 22))
    return heads


def _draw_star(brush: Brush, star: Star, chart: StarChart, at: Point, besieged: bool) -> None:
    if besieged:
        signs.draw_battle(brush, at)
        brush.disc(Box.around(at, 2 * signs.RADIUS + 6), SPACE)
    if star.is_home:
        signs.draw_home(brush, at, colour(seat_of(star.home_of, chart)) if star.home_of else MUTED)
    holder = seat_of(star.holder, chart) if star.holder else None
    signs.draw_system(brush, at, sight_of(star, chart), holder, star.system.planet, star.system.value)
