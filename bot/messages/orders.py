"""A refereed battle's calls, receipts and reports, as posts."""

from dataclasses import replace

from bot.messages.button_targets import OrdersForm
from bot.messages.markdown import bold, bullets, lines, plain, prose, when
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.battle.battle import Battle, ships_in, sides_fighting
from rules.battle.events import Charted, OrdersCalled, OrdersDisclosed, OrdersSaved, TurnFought
from rules.battle.map_view import Body, MapShip, MapView, Point
from rules.battle.orders.calls import Ready, call_in
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.fullthrust.map_view import map_event, map_with_orders
from rules.fullthrust.table.geometry import shown
from rules.fullthrust.table.orbits import orbital_velocity
from rules.starcruiser.map_view import HexMapView, Plotted, map_for
from rules.starcruiser.records import StarCruiserBattle


def order_buttons(call: int) -> tuple[Button, ...]:
    return (
        Button(label="Orders", target=OrdersForm(call=call), main=True),
        Button(label="Ready", target=Ready(call=call)),
    )


def buttons_in(view: View, battle: Battle) -> tuple[Button, ...]:
    call = call_in(view, battle.id)
    return order_buttons(call.id) if call and view.side in sides_fighting(view, battle) else ()


def place_of(at: Point, course: int, velocity: int) -> str:
    return f"at {shown(at)}, course {course}, velocity {velocity}"


@render.register
def _(event: OrdersCalled) -> Post:
    mark = "⏰" if event.reminder else "📝"
    text = f"\n{mark} {bold(event.name)}, turn {event.turn}: orders for {event.asks} are due {when(event.due)}."
    return Post(text, buttons=order_buttons(event.call), mentions=event.mentions)


@render.register
def _(event: OrdersSaved) -> Post:
    saved = (f"`{line.line}`\n  {plain(line.outcome)}" for line in event.saved)
    faults = (f"⚠ {prose(fault)}" for fault in event.faults)
    head = f"Orders for turn {event.turn}, from {plain(event.author)}:"
    return Post(lines(*faults, *([head, bullets(saved)] if event.saved else []), plain(event.status)))


def with_plot(event: Event, view: View) -> Post:
    """A receipt for orders shows the courses that they plot, and until its reader is Ready, the way to go on."""
    post = render(event)
    if not isinstance(event, OrdersSaved):
        return post
    battle = view.get(Battle, event.battle)
    call = call_in(view, battle.id)
    buttons = buttons_in(view, battle) if call and view.user not in call.ready else ()
    picture = _courses(view, battle, event) if battle.open and event.saved else None
    return replace(post, picture=picture, buttons=buttons)


def _courses(view: View, battle: Battle, receipt: OrdersSaved) -> MapView | HexMapView | None:
    if view.find(StarCruiserBattle, battle.id):
        return map_for(view, battle) if view.side in battle.sides else None
    chart = map_with_orders(view, battle, [view.get(Ship, line.ship.id) for line in receipt.saved])
    return chart if chart.plots else None


def given_back(text: str) -> list[Post]:
    """What was typed in a form, which Discord has by now thrown away."""
    return [
        Post("What you sent:"),
        *(Post(f"`{line.replace('`', chr(39))}`") for line in text.splitlines() if line.strip()),
    ]


@render.register
def _(event: OrdersDisclosed) -> Post:
    revisions = (f"<t:{int(r.at.timestamp())}:f> {plain(r.author)}: `{r.line}`" for r in event.revisions)
    return Post(lines(f"Every order given for turn {event.turn}:", bullets(revisions) or "none"))


@render.register
def _(event: TurnFought) -> Post:
    return Post(title=f"⚔️ {plain(event.name)}, turn {event.turn}" + (f": {event.part}" if event.part else ""))


def _key_line(mark: MapShip) -> str:
    state = "" if mark.state is State.ACTIVE else f", {mark.state}"
    remark = f"; {plain(mark.remark)}" if mark.remark else ""
    wrecked = mark.state in (State.DESTROYED, State.EXPLODED)
    place = f"at {shown(mark.at)}" if wrecked else place_of(mark.at, mark.course, mark.velocity)
    return f"`{mark.tag}` {bold(mark.ship)}: {mark.condition}{state}; {place}{remark}"


def _key(chart: MapView) -> str:
    """All that the map shows, for those who cannot see it."""
    tokens = (f"{plain(token.name)}: {plain(token.detail)}; at {shown(token.at)}" for token in chart.tokens)
    return lines(*map(_key_line, sorted(chart.marks, key=lambda mark: mark.side)), *tokens, *map(_body, chart.bodies))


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
def _(event: Charted) -> Post:
    return Post("\n" + lines(_key(event.chart), *map(plain, event.elsewhere)), picture=event.chart)


def map_page(view: View, battle: Battle) -> list[Post]:
    if not battle.refereed:
        raise Refusal(f"{battle.name} is fought at a table, where the players keep the map.")
    if view.find(StarCruiserBattle, battle.id):
        if view.side not in battle.sides:
            raise Refusal(f"In {battle.name} each side has its own map, and you are on neither.")
        return [replace(render(Plotted(chart=map_for(view, battle))), buttons=buttons_in(view, battle))]
    now = map_event(view, battle, f"turn {battle.turn}")
    plots = map_with_orders(view, battle, ships_in(view, battle)).plots
    edges = now.chart.edges
    table = f"-# The table: x from {edges.left:g} to {edges.right:g}, y from {edges.bottom:g} to {edges.top:g}."
    chart = now.chart.replace(plots=plots)
    return [
        replace(render(now.replace(chart=chart)), title=plain(chart.title)),
        Post(table, buttons=buttons_in(view, battle)),
    ]
