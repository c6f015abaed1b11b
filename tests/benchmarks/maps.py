"""Drawing the map of a battle, labels and all, as a PNG."""

from dataclasses import replace
from io import BytesIO
from time import process_time

from PIL import Image, ImageDraw

from bot.pictures.battle_map import labels
from bot.pictures.battle_map.label_layout import lay_out
from bot.pictures.battle_map.render import battle_map
from bot.pictures.battle_map.viewport import MARGIN, viewport_for
from bot.pictures.canvas import BLUE, INK, ORANGE, SCALE, SMALLEST_TEXT, SPACE, text_width, towards
from bot.pictures.fonts import font
from bot.pictures.quick.battle import quick_map
from rules.battle.maps.map_view import FireArc, MapView, PlannedMove
from tests.benchmarks.figures import Figure, medians
from tests.benchmarks.workloads import Workload

SIZE = WIDTH, HEIGHT = 1600, 1200
ROUNDS = 41


def after_a_turn(spacing, ships=60):
    """With its trails, lines of fire, damage and wrecks."""
    events = Workload(ships).engage(ships, spacing).ready("P1+1; fire at will").fight().entry.events
    return [event.chart for event in events if isinstance(getattr(event, "chart", None), MapView)][-1]


def full_size(chart):
    """The view with which the whole picture, title and key included, is 1600 by 1200."""
    usual = viewport_for([chart])
    wide = replace(usual, width=WIDTH)
    height = HEIGHT - (Image.open(BytesIO(battle_map(chart, wide))).height - wide.height)
    return replace(wide, height=height, zoom=usual.zoom * (height - 2 * MARGIN) / (usual.height - 2 * MARGIN))


def plain_map(chart, frame):
    picture = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), SPACE)
    draw = ImageDraw.Draw(picture)
    for mark in chart.marks:
        at, ink, bow = [2 * part for part in frame.pixel(mark.at)], (BLUE, ORANGE)[mark.side], 30 * mark.facing
        draw.polygon([towards(at, bow + corner, 30) for corner in (0, 140, 220)], ink)
        draw.line([tuple(at), towards(at, bow, 80)], ink, 4)
        draw.text((at[0] + 36, at[1]), mark.ship.name, INK, font(SMALLEST_TEXT * SCALE))
    file = BytesIO()
    picture.reduce(2).save(file, "PNG")
    return file.getvalue()


async def _compare(what, chart):
    frame = full_size(chart)
    assert Image.open(BytesIO(battle_map(chart, frame))).size == SIZE
    assert len(lay_out(chart, frame)) == len(chart.marks) == 60

    async def ours(_):
        # As for a battle that has not been drawn before.
        text_width.cache_clear()
        labels._lettering.cache_clear()
        battle_map(chart, frame)

    async def plain(_):
        plain_map(chart, frame)

    drawn, baseline = await medians(ROUNDS, ours, plain, clock=process_time)
    return Figure(f"A map of 60 ships at 1600×1200, {what}", drawn, "triangles, lines and names", baseline, 1.25)


def ordered(chart, round):
    """The first side's ships, on another course each round."""
    arcs = tuple(FireArc(start=start, end=start + 90, reach=24) for start in (-135, -45, 45))
    plots = []
    for mark in (mark for mark in chart.marks if mark.side == 0):
        places = tuple(towards(mark.at, 30 * turn, speed) for turn in range(1, 6) for speed in range(2, 9))
        plot = PlannedMove(
            ship=mark.ship.id,
            path=(places[round % 35],),
            facing=round % 5 + 1,
            course=round % 5 + 1,
            velocity=5,
            sectors=arcs,
        )
        plots.append(plot.replace(reachable=places, targets=(chart.marks[1].at,)))
    return chart.replace(plots=tuple(plots), fire=())


async def _quick(what, chart, focus):
    charts = [ordered(chart, round) for round in range(ROUNDS + 1)]

    async def quick(round):
        quick_map(charts[round], focus)

    async def full(round):
        battle_map(charts[round])

    drawn, baseline = await medians(ROUNDS, quick, full, clock=process_time)
    return Figure(f"A quick map of 10 ships, {what}", drawn, "the full map of the same orders", baseline, 0.2)


async def measure(_):
    skirmish = after_a_turn(spacing=5, ships=10)
    return [
        await _quick("whole", skirmish, None),
        await _quick("zoomed on one", skirmish, skirmish.marks[0].ship.id),
        await _compare("in close order with tags", after_a_turn(spacing=2)),
        await _compare("in open order with names", after_a_turn(spacing=5)),
    ]
