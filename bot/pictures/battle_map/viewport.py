"""Which part of the table is shown, and how large."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist, floor, log10

from bot.pictures.canvas import WIDTH, Box, Point
from bot.pictures.zones import extent
from rules.battle.maps.map_view import MapView

WIDEST = 1100
LEAST_SPAN = 18
"""MU across the picture, however close the ships are."""
MARGIN = 84
"""Pixels beyond the action, for headings, labels and the grid's numbers."""
FLATTEST, TALLEST = 0.62, 1.15
"""The height, as a share of the width."""
MOST_TO_SCALE = 2
"""The arcs of more plots would cover the whole map, so each ship's are drawn as a small fan."""
AROUND_A_PLOT = 5
"""MU kept in view, to show which way the arcs lie. Their whole reach would shrink the ships' moves."""
NEAR_A_PLANET = 12
"""MU beyond its orbit, within which a ship brings the planet into view."""
LARGEST_ORBIT = 24
"""The whole of a larger one would shrink the ships' moves."""
FLEET = 70
"""More ships than this need a larger picture, whose text a phone shows smaller."""


@dataclass(frozen=True)
class Viewport:
    width: int
    height: int
    centre: Point
    """In MU."""
    zoom: float
    """Pixels to the MU."""
    ships: int

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def pixel(self, point: Point) -> Point:
        return (
            self.width / 2 + (point[0] - self.centre[0]) * self.zoom,
            self.height / 2 - (point[1] - self.centre[1]) * self.zoom,
        )

    def round_length(self, pixels: float) -> float:
        """The least of 1, 2, 5, 10, 20... MU that is drawn at least this long."""
        least = pixels / self.zoom
        power = 10.0 ** floor(log10(least))
        return next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= least)


def viewport_for(map_views: Sequence[MapView]) -> Viewport:
    """The closest view that holds the action of all these maps."""
    points = [point for map_view in map_views for point in _action(map_view)] or list(_scenery(map_views[0]))
    xs, ys = [x for x, _ in points], [y for _, y in points]
    across, up = max(xs) - min(xs), max(ys) - min(ys)
    ships = max(len(map_view.marks) for map_view in map_views)
    width = min(WIDEST, WIDTH + 4 * max(0, ships - FLEET))
    zoom = width / LEAST_SPAN
    for span, room in ((across, width), (up, width * TALLEST)):
        if span:
            zoom = min(zoom, (room - 2 * MARGIN) / span)
    # Many labels need room even when the ships are all in one line.
    tokens = max(len(map_view.tokens) for map_view in map_views)
    least_height = width * min(TALLEST, FLATTEST + (ships + tokens) / 150)
    height = round(max(least_height, up * zoom + 2 * MARGIN))
    return Viewport(width, height, (min(xs) + across / 2, min(ys) + up / 2), zoom, ships)


def _action(map_view: MapView) -> Iterator[Point]:
    for mark in map_view.marks:
        yield from (*mark.trail, mark.at)
    yield from extent(map_view.zones, [mark.at for mark in map_view.marks])
    for token in map_view.tokens:
        for point in (*token.trail, token.at):
            yield from _square(point, token.radius if token.sort == "blast" else 0)
    for body in map_view.bodies:
        orbit = body.orbit or 0
        if 0 < orbit <= LARGEST_ORBIT and any(dist(m.at, body.at) <= orbit + NEAR_A_PLANET for m in map_view.marks):
            yield from _square(body.at, orbit)
    for line in map_view.fire:
        yield from (line.start, line.end)
    for plot in map_view.plots:
        yield from (*plot.path, *plot.targets, *(token.at for token in plot.placed))
        if len(map_view.plots) <= MOST_TO_SCALE:
            yield from (corner for end in plot.path[-1:] for corner in _square(end, AROUND_A_PLOT))


def _square(centre: Point, half: float) -> tuple[Point, Point]:
    return (centre[0] - half, centre[1] - half), (centre[0] + half, centre[1] + half)


def _scenery(map_view: MapView) -> Iterator[Point]:
    yield map_view.edges.left, map_view.edges.bottom
    yield map_view.edges.right, map_view.edges.top
    yield from (body.at for body in map_view.bodies)
