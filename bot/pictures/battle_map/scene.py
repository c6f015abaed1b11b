"""Everything on the table, drawn from the bottom up."""

from collections.abc import Sequence

from PIL import Image

from bot.pictures.battle_map.brush import Brush, faint
from bot.pictures.battle_map.fire import arrows, draw_volleys
from bot.pictures.battle_map.labels import Label, draw_label, draw_leader
from bot.pictures.battle_map.order_preview import courses, draw_arcs, draw_courses
from bot.pictures.battle_map.ship_markers import ShipMarker, draw_heading, draw_marker, draw_tow, markers_of
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.battle_map.terrain import draw_bodies
from bot.pictures.battle_map.tokens import draw_reach, draw_token, token_markers
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import Box, Point
from bot.pictures.zones import GOAL, outline
from rules.battle.maps.map_view import MapView
from rules.core.ships import State

_FLEET = 30
"""With more ships than this, only those at the ends of an arrow of fire show their last move."""


def draw_scene(
    brush: Brush, map_view: MapView, frame: Viewport, labels: Sequence[Label], hulls: Sequence[ShipMarker] | None = None
) -> Image.Image:
    """`hulls` stand in for the map's own while the ships are between two courses."""
    hulls = hulls or markers_of(map_view.marks, frame)
    plotted = list(courses(map_view, frame))
    draw_bodies(brush, map_view.bodies, frame)
    for zone in map_view.zones:
        brush.stroke(outline(zone, frame.pixel, frame.box), GOAL, 2)
        if not zone.edge and all(body.name != zone.name for body in map_view.bodies):
            brush.disc(Box.around(frame.pixel(zone.at), 10), GOAL)
    for token in map_view.tokens:
        draw_reach(brush, token, frame)
    draw_arcs(brush, plotted, frame)
    ends = {end for arrow in arrows(map_view) for end in (arrow.start, arrow.end)}
    for mark in map_view.marks:
        if mark.trail and (len(hulls) <= _FLEET or mark.trail[0] in ends):
            draw_trail(brush, [frame.pixel(point) for point in (*mark.trail, mark.at)], mark.side)
    draw_volleys(brush, map_view, frame, hulls)
    draw_courses(brush, plotted, frame)
    _draw_pieces(brush, map_view, frame, labels, hulls)
    return brush.finished()


def _draw_pieces(
    brush: Brush, map_view: MapView, frame: Viewport, labels: Sequence[Label], hulls: Sequence[ShipMarker]
) -> None:
    for hull in hulls:
        draw_heading(brush, hull)
        if hull.tug:
            draw_tow(brush, hull.tug, hull.at)
    for counter in token_markers(map_view.tokens, hulls, frame):
        draw_token(brush, counter)
    for label in labels:
        draw_leader(brush, label)
    # The living go over the dead, and the small over the large.
    for hull in sorted(hulls, key=lambda hull: (hull.state is State.ACTIVE, -hull.size)):
        draw_marker(brush, hull)
    for label in labels:
        draw_label(brush, label)


def draw_trail(brush: Brush, path: Sequence[Point], side: int) -> None:
    """Broad and dim, where fire is sharp and bright."""
    brush.stroke(path, faint(colour(side), 0.26), 7)
