"""The map of a battle, as a still picture or as an animation. Any thread may call these."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from bot.pictures.charting.backdrop import backdrop
from bot.pictures.charting.film import Shot, shots
from bot.pictures.charting.frame import Frame, frame_for
from bot.pictures.charting.layout import lay_out
from bot.pictures.charting.palette import palette
from bot.pictures.charting.scene import draw_scene
from bot.pictures.charting.sides import in_campaign_colours
from bot.pictures.charting.surround import Surround
from rules.battle.chart import Chart


def battle_map(chart: Chart, frame: Frame | None = None) -> bytes:
    """A PNG, by default cropped to the action."""
    chart = in_campaign_colours(chart)
    frame = frame or frame_for([chart])
    scene = draw_scene(backdrop(chart.edges, frame), chart, frame, lay_out(chart, frame))
    picture, file = Surround([chart], frame).around(scene, chart.title), BytesIO()
    # A palette halves the time to encode and the file's size, but would lose the faint wedges of plotted arcs.
    if not chart.plots:
        picture = picture.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def battle_animation(charts: Sequence[Chart]) -> bytes:
    """A GIF that loops, in one steady view that holds the whole battle."""
    if not charts:
        raise ValueError("an animation needs at least one chart")
    charts = [in_campaign_colours(chart) for chart in charts]
    frame = frame_for(charts)
    film = shots(charts, frame)
    pictures = _pictures(film, frame, Surround(charts, frame))
    file = BytesIO()
    durations = [shot.milliseconds for shot in film]
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _pictures(film: Sequence[Shot], frame: Frame, surround: Surround) -> Iterator[Image.Image]:
    colours = palette(max(len(shot.chart.sides) for shot in film))
    edges = film[0].chart.edges
    table = backdrop(edges, frame)
    for shot in film:
        chart = shot.chart
        if chart.edges != edges:
            edges, table = chart.edges, backdrop(chart.edges, frame)
        labels = lay_out(chart, frame) if shot.labelled else []
        scene = draw_scene(table.copy(), chart, frame, labels, shot.gliding)
        yield surround.around(scene, chart.title).quantize(palette=colours, dither=Image.Dither.NONE)
