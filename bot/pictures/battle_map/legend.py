"""The key to the map, which names only what is on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.pictures.battle_map.brush import Brush
from bot.pictures.battle_map.fire import MOST_ARROWS, draw_fire, draw_hit, volleys
from bot.pictures.battle_map.labels import BADGES, badge_of, draw_badge, draw_hull_bar
from bot.pictures.battle_map.order_preview import draw_aim
from bot.pictures.battle_map.scene import draw_trail
from bot.pictures.battle_map.ship_markers import ShipMarker, draw_marker, draw_tow, tugs
from bot.pictures.battle_map.side_colours import colour
from bot.pictures.battle_map.terrain import air_in_view, draw_air, draw_body, draw_orbit, in_view, orbit_in_view
from bot.pictures.battle_map.tokens import draw_blast, draw_sign
from bot.pictures.battle_map.viewport import MOST_TO_SCALE, Viewport
from bot.pictures.canvas import INK, SMALLEST_TEXT, Box, Point, Text
from rules.battle.maps.map_view import Body, MapShip, MapView
from rules.core.ships import State

_BODIES = {"planet": "planet", "swarm": "meteors", "dust": "dust"}
_Sample = Callable[[Brush, Point], None]


@dataclass(frozen=True)
class BattleLegendEntry:
    text: Text
    draw: _Sample | None


def signs(map_views: Sequence[MapView], frame: Viewport) -> list[BattleLegendEntry]:
    marks = [mark for map_view in map_views for mark in map_view.marks]
    found = (*_ships(map_views, marks), *_fittings(map_views, marks), *_tokens(map_views), *_bodies(map_views, frame))
    return [BattleLegendEntry(plain(text), draw) for text, draw in (*found, *_orders(map_views))]


def plain(text: str) -> Text:
    return Text((text,), SMALLEST_TEXT, bold=False)


def _ships(map_views: Sequence[MapView], marks: Sequence[MapShip]) -> Iterator[tuple[str, _Sample]]:
    if any(mark.trail for mark in marks):
        yield "last move", lambda brush, at: draw_trail(brush, _across(at), 0)
    if any(map_view.fire for map_view in map_views):
        words = "heaviest fire" if any(len(volleys(map_view)) > MOST_ARROWS for map_view in map_views) else "fire"
        yield f"{words}, before moving", lambda brush, at: draw_fire(brush, *_across(at), side=0, damage=2)
    if any(line.damage > 0 for map_view in map_views for line in map_view.fire):
        yield "hit", lambda brush, at: draw_hit(brush, at, 7)
    if any(mark.hull < 1 and mark.state is State.ACTIVE for mark in marks):
        yield "hull left", lambda brush, at: draw_hull_bar(brush, Box(*_across(at)[0], 26, 3), 0.6, INK)
    for state in State:
        if state is not State.ACTIVE and any(mark.state is state for mark in marks):
            yield state.value, partial(_hull, state=state)


def _fittings(map_views: Sequence[MapView], marks: Sequence[MapShip]) -> Iterator[tuple[str, _Sample]]:
    if any(mark.base and mark.state is not State.EXPLODED for mark in marks):
        yield "base", partial(_hull, base=True)
    if any(mark.cloaked and mark.state is State.ACTIVE for mark in marks):
        yield "cloaked", partial(_hull, cloaked=True)
    if any(tugs(map_view.marks) for map_view in map_views):
        yield "in tow", lambda brush, at: draw_tow(brush, *_across(at))
    for alert, badge in BADGES.items():
        if any(badge_of(mark) == badge for mark in marks):
            yield f"{alert.replace('-', ' ')} alert", partial(draw_badge, badge=badge)


def _tokens(map_views: Sequence[MapView]) -> Iterator[tuple[str, _Sample]]:
    sorts = {token.sort for map_view in map_views for token in map_view.tokens}
    for sort in ("fighters", "missile", "salvo", "bolt", "mine"):
        if sort in sorts:
            yield sort, partial(_sign, sort)
    if "blast" in sorts:
        yield "blast", lambda brush, at: draw_blast(brush, [at], 13, side=0)


def _bodies(map_views: Sequence[MapView], frame: Viewport) -> Iterator[tuple[str, _Sample]]:
    bodies = [body for map_view in map_views for body in map_view.bodies]
    shown = {body.sort: body for body, _, _ in in_view(bodies, frame)}
    for sort, body in sorted(shown.items()):
        if sort in _BODIES:
            yield _BODIES[sort], partial(_body, body)
    if any(orbit_in_view(body, frame) for body in bodies):
        yield "orbit", lambda brush, at: draw_orbit(brush, at, 12)
    if aired := next((body for body in bodies if air_in_view(body, frame)), None):
        yield "atmosphere", partial(_air, aired)


def _orders(map_views: Sequence[MapView]) -> Iterator[tuple[str, _Sample | None]]:
    plots = [plot for map_view in map_views for plot in map_view.plots]
    if plots:
        yield "ordered", lambda brush, at: brush.dashes(_across(at), colour(0), 3.5, gap=6)
    if any(plot.targets for plot in plots):
        yield "target", lambda brush, at: draw_aim(brush, _across(at)[0], at, sight=10)
    if len(plots) > MOST_TO_SCALE and any(plot.sectors for plot in plots):
        yield "(arcs not to scale)", None


def _across(at: Point) -> tuple[Point, Point]:
    return (at[0] - 13, at[1]), (at[0] + 13, at[1])


def _hull(brush: Brush, at: Point, state: State = State.ACTIVE, base: bool = False, cloaked: bool = False) -> None:
    draw_marker(brush, ShipMarker(at, 90, size=2, radius=15, side=0, state=state, base=base, cloaked=cloaked))


def _sign(sort: str, brush: Brush, at: Point) -> None:
    draw_sign(brush, sort, at, 90, side=0)


def _body(body: Body, brush: Brush, at: Point) -> None:
    draw_body(brush, body, at, 13)


def _air(body: Body, brush: Brush, at: Point) -> None:
    draw_air(brush, at, 8)
    draw_body(brush, body, at, 8)
