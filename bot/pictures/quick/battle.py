"""A small map of a side's orders on the table. Any thread may call this."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, dist, floor

from PIL import Image

from bot.pictures.battle_map.brush import mix
from bot.pictures.battle_map.grid import OFF_THE_TABLE
from bot.pictures.battle_map.ship_markers import DEGREES_A_POINT, ShipMarker, markers_of
from bot.pictures.battle_map.side_colours import colour, in_campaign_colours
from bot.pictures.battle_map.terrain import draw_bodies, in_view, orbit_in_view
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import DIM, INK, MUTED, SPACE, Box, Point, towards
from bot.pictures.quick import sprites
from bot.pictures.quick.picture import HEIGHT, WIDTH, QuickPicture, frame_round
from bot.pictures.zones import extent
from rules.battle.maps.map_view import Body, Edges, FireArc, MapShip, MapView, PlannedMove
from rules.core.ships import State

_FAN = 54
_LEAST_SPAN = 14
_CROWD = 16
"""With more ships than this, courses and names are only for those that matter to the orders."""
_FARTHEST_ENEMY = 40
"""MU. To show one beyond this would shrink the ship's own moves too much."""


def quick_map(map_view: MapView, focus: int | None = None) -> bytes:
    """A JPEG. A focus that is not on the table gives the whole battle."""
    map_view = in_campaign_colours(map_view)
    ship = next((mark for mark in map_view.marks if mark.ship.id == focus), None)
    plots = {plot.ship: plot for plot in map_view.plots}
    points = _around(map_view, ship) if ship else _everything(map_view)
    page = _Page(frame_round(points, _LEAST_SPAN, 2 * len(map_view.marks)))
    hulls = [replace(hull, radius=round(0.85 * hull.radius)) for hull in markers_of(map_view.marks, page.frame)]
    ships = list(zip(map_view.marks, hulls, strict=True))
    ordered = [(m, hull, plots[m.ship.id]) for m, hull in ships if m.ship.id in plots and ship in (None, m)]
    targets = {target for _, _, plot in ordered for target in plot.targets}
    few = len(ships) <= _CROWD
    page.table(map_view.edges)
    for mark, _, plot in ordered if few or ship else ():
        page.arcs(mark, plot, to_scale=ship is not None)
    page.bodies(map_view.bodies)
    page.zones(map_view.zones, [body.name for body in map_view.bodies])
    for mark, hull in ships:
        if (few or mark.at in targets) and all(mark is not other for other, _, _ in ordered):
            page.other_course(mark, hull, plots.get(mark.ship.id))
    for mark, _, plot in ordered:
        page.order(mark, plot, close=ship is not None, aims=few or ship is not None)
    for target in targets:
        page.put(sprites.ring(26, INK), target, solid=True)
    for token in map_view.tokens:
        page.put(sprites.token_sprite(token.sort, token.course * DEGREES_A_POINT, token.side), token.at, solid=True)
    for _, _, plot in ordered:
        page.placed(plot)
    for _, hull in ships:
        page.hull(hull)
    for mark, hull, plot in ordered:
        page.ending(mark, hull, plot, close=ship is not None)
    page.names(ships, [mark for mark in map_view.marks if mark is ship or mark.at in targets])
    page.scenery_names(map_view.bodies)
    page.zone_names(map_view.zones, [body.name for body in map_view.bodies])
    page.scale_bar()
    return page.jpeg()


def _everything(map_view: MapView) -> list[Point]:
    points = [point for mark in map_view.marks for point in (mark.at, _held(mark))]
    points += [point for plot in map_view.plots for point in (*plot.path, *_placed(plot))]
    points += extent(map_view.zones, [mark.at for mark in map_view.marks])
    return points or [(map_view.edges.left, map_view.edges.bottom), (map_view.edges.right, map_view.edges.top)]


def _around(map_view: MapView, ship: MapShip) -> list[Point]:
    plot = next((plot for plot in map_view.plots if plot.ship == ship.ship.id), None)
    points = [ship.at, *((*plot.path, *plot.reachable, *plot.targets, *_placed(plot)) if plot else [_held(ship)])]
    enemies = [mark for mark in map_view.marks if map_view.are_enemies(ship, mark) and mark.state is State.ACTIVE]
    shown = [mark for mark in enemies if plot and mark.at in plot.targets]
    near = [mark for mark in enemies if dist(mark.at, ship.at) <= _FARTHEST_ENEMY]
    shown = shown or sorted(near, key=lambda mark: dist(mark.at, ship.at))[:1]
    return points + [point for mark in shown for point in (mark.at, _held(mark))]


def _placed(plot: PlannedMove) -> list[Point]:
    reaches = ((token.at, way * token.radius) for token in plot.placed for way in (-1, 1))
    return [(x + reach, y + reach) for (x, y), reach in reaches]


def _held(mark: MapShip) -> Point:
    return mark.holds_to or mark.at


def _joined(sectors: Sequence[FireArc], inner: float, outer: float) -> list[tuple[float, float, float]]:
    """The start, sweep and reach of the sectors in one range band. Neighbours that reach as far are one."""
    wedges: list[tuple[float, float, float]] = []
    for sector in sorted((each for each in sectors if each.reach > inner), key=lambda each: each.start):
        start, sweep, reach = sector.start, (sector.end - sector.start) % 360 or 360, min(sector.reach, outer)
        if wedges and (sum(wedges[-1][:2]), wedges[-1][2]) == (start, reach):
            start, earlier, _ = wedges.pop()
            sweep += earlier
        wedges.append((start, sweep, reach))
    return wedges


@lru_cache(maxsize=8)
def _scenery(bodies: tuple[Body, ...], frame: Viewport) -> tuple[Image.Image, tuple[int, int]]:
    layer = sprites.sprite(WIDTH, HEIGHT, lambda brush, _: draw_bodies(brush, bodies, frame))
    box = layer.getbbox() or (0, 0, 1, 1)
    return layer.crop(box), box[:2]


class _Page(QuickPicture):
    def __init__(self, frame: Viewport) -> None:
        super().__init__(frame)
        self._notes: list[tuple[Image.Image, Point]] = []
        self._ends: dict[int, Point] = {}
        """Where each ordered ship will be. Its name goes there if it has no room where the ship is."""

    def table(self, edges: Edges) -> None:
        corners = map(self.frame.pixel, ((edges.left, edges.top), (edges.right, edges.bottom)))
        (left, top), (right, bottom) = ((max(-9, min(WIDTH + 9, x)), max(-9, min(HEIGHT + 9, y))) for x, y in corners)
        if left > 0 or top > 0 or right < WIDTH or bottom < HEIGHT:
            self._picture.paste(OFF_THE_TABLE, (0, 0, WIDTH, HEIGHT))
            self.draw.rectangle((left, top, right, bottom), SPACE, DIM, 3)
        self.keep_clear(Box(0, HEIGHT - 36, 260, 36))

    def arcs(self, mark: MapShip, plot: PlannedMove, to_scale: bool) -> None:
        """Brighter for each range band nearer. A fleet's would cover the map, so those are small fans."""
        at, ink = self.frame.pixel((mark.at, *plot.path)[-1]), colour(mark.side)
        longest = max((sector.reach for sector in plot.sectors), default=0)
        if longest <= 0:
            return
        zoom, band = (self.frame.zoom, plot.band) if to_scale else (min(self.frame.zoom, _FAN / longest), longest)
        for n in range(ceil(longest / band), 0, -1):
            shade = mix(SPACE, ink, 0.2 / n if to_scale else 0.14)
            for start, sweep, reach in _joined(plot.sectors, (n - 1) * band, n * band):
                self.wedge(at, plot.facing * DEGREES_A_POINT + start, sweep, reach * zoom, shade)
        if to_scale:
            self._band_numbers(at, plot)

    def _band_numbers(self, at: Point, plot: PlannedMove) -> None:
        sector = max(plot.sectors, key=lambda sector: (sector.reach, -abs(sector.start + sector.end)))
        for n in range(1, floor(sector.reach / plot.band) + 1):
            rim = towards(at, plot.facing * DEGREES_A_POINT + sector.start + 8, n * plot.band * self.frame.zoom)
            self._notes.append((sprites.caption(f"{n * plot.band:g} MU", MUTED), rim))

    def bodies(self, bodies: tuple[Body, ...]) -> None:
        if any(in_view(bodies, self.frame)) or any(orbit_in_view(body, self.frame) for body in bodies):
            layer, corner = _scenery(bodies, self.frame)
            self._picture.paste(layer, corner, layer)

    def other_course(self, mark: MapShip, hull: ShipMarker, plot: PlannedMove | None) -> None:
        path = [self.frame.pixel(point) for point in (mark.at, *(plot.path if plot else [_held(mark)]))]
        if dist(path[0], path[-1]) > hull.radius + 6:
            ink = mix(SPACE, colour(mark.side), 0.65)
            self.dots(path, 4, ink, 11)
            self.paste(sprites.ring(7, ink), path[-1], solid=True)

    def order(self, mark: MapShip, plot: PlannedMove, close: bool, aims: bool) -> None:
        path = [self.frame.pixel(point) for point in (mark.at, *plot.path)]
        for place in plot.reachable if close else ():
            self.put(sprites.dot(7, MUTED), place, solid=True)
        for target in map(self.frame.pixel, dict.fromkeys(plot.targets) if aims else ()):
            self.draw.line([path[0], target], mix(SPACE, INK, 0.55), 2)
        self.dots(path, 6, colour(mark.side), 9)

    def placed(self, plot: PlannedMove) -> None:
        for token in plot.placed:
            ink, (x, y) = colour(token.side), self.frame.pixel(token.at)
            self.dots([self.frame.pixel(point) for point in (*token.trail, token.at)], 4, mix(SPACE, ink, 0.65), 11)
            radius = max(20, token.radius * self.frame.zoom)
            self.draw.ellipse((x - radius, y - radius, x + radius, y + radius), outline=ink, width=2)
            self.put(sprites.token_sprite(token.sort, token.course * DEGREES_A_POINT, token.side), token.at, solid=True)

    def ending(self, mark: MapShip, hull: ShipMarker, plot: PlannedMove, close: bool) -> None:
        end = self._ends[mark.ship.id] = self.frame.pixel((mark.at, *plot.path)[-1])
        if close:
            self.paste(sprites.ring(round(hull.radius) + 5, INK), end, solid=True)
        if end != hull.at or plot.facing != mark.facing:
            self.hull(replace(hull, at=end, bearing=plot.facing * DEGREES_A_POINT), ghost=True)

    def hull(self, hull: ShipMarker, ghost: bool = False) -> None:
        self.paste(sprites.hull_sprite(replace(hull, at=(0, 0), velocity=0, tug=None), ghost), hull.at, solid=True)

    def names(self, ships: Sequence[tuple[MapShip, ShipMarker]], first: Sequence[MapShip]) -> None:
        """In a crowd, only the `first` are named, and the rest have their tags where those fit."""
        seen = [(mark, hull) for mark, hull in ships if self.frame.box.holds(hull.at)]
        wanted = {mark.ship.id for mark in first[:_CROWD]}
        for mark, hull in sorted(seen, key=lambda ship: ship[0].ship.id not in wanted):
            ink, named = mix(colour(mark.side), INK, 0.25), mark.ship.id in wanted or len(seen) <= _CROWD
            places = [(mark.ship.name, hull.at), (mark.ship.name, self._ends.get(mark.ship.id))] if named else []
            for words, at in (*places, (mark.tag, hull.at)):
                if at and self.label(sprites.caption(words, ink, True), at, hull.radius + (26 if named else 8), ink):
                    break

    def scenery_names(self, bodies: Sequence[Body]) -> None:
        """A name goes on its body only where it would not hide it."""
        for body, at, radius in in_view(bodies, self.frame):
            sprite = sprites.caption(body.name, MUTED)
            if 2 * radius < sprite.width:
                self.keep_clear(Box.around(at, 2 * radius))
                self.label(sprite, at, radius + 14)
            else:
                self.label(sprite, at, radius + 4)
        for sprite, at in self._notes:
            self.note(sprite, at)

    def scale_bar(self) -> None:
        length, y = self.frame.round_length(60), HEIGHT - 16
        right, words = 14 + length * self.frame.zoom, sprites.caption(f"{length:g} MU", MUTED)
        self.draw.line([(14, y - 8), (14, y), (right, y), (right, y - 8)], MUTED, 2)
        self.paste(words, (right + 6 + words.width / 2, y - 4))
