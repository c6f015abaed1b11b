"""A refereed battle's calls, receipts and reports, as posts."""

from dataclasses import replace

from bot.messages.button_targets import OrdersForm
from bot.messages.events.orders import outcome_line, readiness_line
from bot.messages.markdown import bold, bullets, lines, plain, prose, when
from bot.messages.phases import phase_name
from bot.messages.play import call_topic, play_button
from bot.messages.post import Button, Post
from bot.messages.presenter import presenter_in
from bot.messages.render import render
from rules.battle.battle import Battle, sides_fighting
from rules.battle.events import OrdersCalled, OrdersDisclosed, OrdersSaved, TurnFought
from rules.battle.orders.calls import call_in
from rules.campaign.battles.order_commands import Ready
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View


def order_buttons(call: int) -> tuple[Button, ...]:
    return (
        play_button(call_topic(call)),
        Button(label="Orders", target=OrdersForm(call=call)),
        Button(label="Ready", target=Ready(call=call)),
    )


def buttons_in(view: View, battle: Battle) -> tuple[Button, ...]:
    call = call_in(view, battle.id)
    return order_buttons(call.id) if call and view.side in sides_fighting(view, battle) else ()


@render.register
def _(event: OrdersCalled) -> Post:
    mark, phase = "⏰" if event.reminder else "📝", phase_name(event.asks, event.squadron)
    text = f"\n{mark} {bold(event.name)}, turn {event.turn}: orders for {phase} are due {when(event.due)}."
    return Post(text, buttons=order_buttons(event.call), mentions=event.mentions)


@render.register
def _(event: OrdersSaved) -> Post:
    saved = (f"`{line.line}`\n  {outcome_line(line)}" for line in event.saved)
    faults = (f"⚠ {prose(fault)}" for fault in event.faults)
    head = f"Orders for turn {event.turn}, from {plain(event.author)}:"
    return Post(lines(*faults, *([head, bullets(saved)] if event.saved else []), plain(readiness_line(event))))


def with_plot(event: Event, view: View) -> Post:
    """A receipt for orders shows the courses that they plot, and until its reader is Ready, the way to go on."""
    post = render(event)
    if not isinstance(event, OrdersSaved):
        return post
    battle = view.get(Battle, event.battle)
    call = call_in(view, battle.id)
    buttons = buttons_in(view, battle) if call and view.user not in call.ready else ()
    picture = None
    if battle.open and event.saved:
        ships = [view.get(Ship, line.ship.id) for line in event.saved]
        picture = presenter_in(view, battle).receipt_picture(view, battle, ships)
    return replace(post, picture=picture, buttons=buttons)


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
    phase = f": {phase_name(event.part, event.squadron)}" if event.part else ""
    return Post(title=f"⚔️ {plain(event.name)}, turn {event.turn}{phase}")


def map_page(view: View, battle: Battle) -> list[Post]:
    if not battle.refereed:
        raise Refusal(f"{battle.name} is fought at a table, where the players keep the map.")
    return [*presenter_in(view, battle).map_page(view, battle), Post(buttons=buttons_in(view, battle))]
