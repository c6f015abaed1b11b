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
from rules.battle.maps.map_view import MapView


def battle_map(map_view: MapView, frame: Viewport | None = None) -> bytes:
    """A PNG, by default cropped to the action."""
    map_view = in_campaign_colours(map_view)
    frame = frame or viewport_for([map_view])
    scene = draw_scene(backdrop(map_view.edges, frame), map_view, frame, lay_out(map_view, frame))
    picture, file = Margins([map_view], frame).around(scene, map_view.title), BytesIO()
    # A palette halves the time to encode and the file's size, but would lose the faint wedges of plotted arcs.
    if not map_view.plots:
        picture = picture.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def battle_animation(map_views: Sequence[MapView]) -> bytes:
    """A GIF that loops, in one steady view that holds the whole battle."""
    if not map_views:
        raise ValueError("an animation needs at least one map")
    map_views = [in_campaign_colours(map_view) for map_view in map_views]
    frame = viewport_for(map_views)
    frames = animation_frames(map_views, frame)
    pictures = _pictures(frames, frame, Margins(map_views, frame))
    file = BytesIO()
    durations = [shot.milliseconds for shot in frames]
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _pictures(frames: Sequence[Frame], frame: Viewport, surround: Margins) -> Iterator[Image.Image]:
    colours = palette(max(len(shot.map_view.sides) for shot in frames))
    edges = frames[0].map_view.edges
    table = backdrop(edges, frame)
    for shot in frames:
        map_view = shot.map_view
        if map_view.edges != edges:
            edges, table = map_view.edges, backdrop(map_view.edges, frame)
        labels = lay_out(map_view, frame) if shot.labelled else []
        scene = draw_scene(table.copy(), map_view, frame, labels, shot.gliding)
        yield surround.around(scene, map_view.title).quantize(palette=colours, dither=Image.Dither.NONE)
