"""The map of a battle, as a still picture or as an animation. Any thread may call these."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from bot.pictures.battle_map.animation import Frame, animation_frames
from bot.pictures.battle_map.grid import backdrop
from bot.pictures.battle_map.label_layout import lay_out
from bot.pictures.battle_map.margins import Margins
from bot.pictures.battle_map.palette import palette
from bot.pictures.battle_map.scene import draw_scene
from bot.pictures.battle_map.side_colours import in_campaign_colours
from bot.pictures.battle_map.viewport import Viewport, viewport_for
from rules.battle.map_view import MapView


def battle_map(chart: MapView, frame: Viewport | None = None) -> bytes:
    """A PNG, by default cropped to the action."""
    chart = in_campaign_colours(chart)
    frame = frame or viewport_for([chart])
    scene = draw_scene(backdrop(chart.edges, frame), chart, frame, lay_out(chart, frame))
    picture, file = Margins([chart], frame).around(scene, chart.title), BytesIO()
    # A palette halves the time to encode and the file's size, but would lose the faint wedges of plotted arcs.
    if not chart.plots:
        picture = picture.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def battle_animation(charts: Sequence[MapView]) -> bytes:
    """A GIF that loops, in one steady view that holds the whole battle."""
    if not charts:
        raise ValueError("an animation needs at least one chart")
    charts = [in_campaign_colours(chart) for chart in charts]
    frame = viewport_for(charts)
    film = animation_frames(charts, frame)
    pictures = _pictures(film, frame, Margins(charts, frame))
    file = BytesIO()
    durations = [shot.milliseconds for shot in film]
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _pictures(film: Sequence[Frame], frame: Viewport, surround: Margins) -> Iterator[Image.Image]:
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
