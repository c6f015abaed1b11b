"""The key that goes with a map of the table."""

from bot.messages.events.map_remarks import absences_shown, remarks_shown
from bot.messages.markdown import bold, lines, plain
from bot.messages.post import Post
from bot.messages.render import render
from bot.messages.score import zone_text
from rules.battle.events import MapShown
from rules.battle.maps.map_view import Body, MapShip, MapView, Point
from rules.core.ships import State
from rules.fullthrust.table.geometry import shown
from rules.fullthrust.table.orbit_and_landing import orbital_velocity


def clock(course: float) -> str:
    return f"{round(course, 1) or 12:g}"


def place_of(at: Point, course: float, velocity: float) -> str:
    return f"at {shown(at)}, course {clock(course)}, velocity {velocity:g}"


def _key_line(mark: MapShip) -> str:
    state = "" if mark.state is State.ACTIVE else f", {mark.state}"
    remarks = mark.remark or remarks_shown(mark.remarks)
    remark = f"; {plain(remarks)}" if remarks else ""
    wrecked = mark.state in (State.DESTROYED, State.EXPLODED)
    place = f"at {shown(mark.at)}" if wrecked else place_of(mark.at, mark.course, mark.velocity)
    return f"`{mark.tag}` {bold(mark.ship)}: {mark.condition}{state}; {place}{remark}"


def _key(chart: MapView) -> str:
    """All that the map shows, for those who cannot see it."""
    tokens = (f"{plain(token.name)}: {plain(token.detail)}; at {shown(token.at)}" for token in chart.tokens)
    ships = map(_key_line, sorted(chart.marks, key=lambda mark: mark.side))
    return lines(*ships, *tokens, *map(_body, chart.bodies), *(zone_text(zone, "MU") for zone in chart.zones))


def _body(body: Body) -> str:
    facts = [
        {"swarm": "meteor swarm", "dust": "dust cloud"}.get(body.sort, body.sort),
        f"{body.diameter:g} MU across",
        place_of(body.at, body.course, body.velocity) if body.velocity else f"at {shown(body.at)}",
        *([f"gravity {body.gravity:g}"] if body.gravity else []),
        *(["with an atmosphere"] if body.atmosphere else []),
        *([f"orbit {body.orbit:g} MU out at velocity {orbital_velocity(body)}"] if body.orbit else []),
        *([f"splash limit {body.splash_limit}"] if body.splash_limit is not None else []),
    ]
    return f"{plain(body.name)}: {', '.join(facts)}"


@render.register
def _(event: MapShown) -> Post:
    absences = event.elsewhere or absences_shown(event.chart)
    return Post("\n" + lines(_key(event.chart), *map(plain, absences)), picture=event.chart)
