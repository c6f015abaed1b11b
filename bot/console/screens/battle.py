"""A refereed battle's call for orders: the fleet's screen, and each ship's."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.screen import Jump, Link, Row, Screen, buttons
from bot.messages.button_targets import OrdersForm
from bot.messages.markdown import bold, lines, when
from bot.messages.play import call_topic
from bot.messages.post import Button
from rules.battle.battle import Battle
from rules.battle.orders.calls import CallForOrders, waited_for
from rules.battle.orders.entry import ships_to_order
from rules.campaign.battles.order_commands import Ready, choices_for
from rules.campaign.battles.resolve import referee_of
from rules.core.choices import Choice
from rules.core.ships import Ship
from rules.core.state import View

ONE_SHIP = "One ship"


def battle_topics(view: View, now: datetime) -> Iterator[Topic]:
    for call in view.all(CallForOrders):
        battle = view.get(Battle, call.battle)
        if view.side in battle.sides and ships_to_order(view, call):
            link = Link(battle.name, partial(_fleet_screen, view, call), f"turn {call.turn}", call_topic(call.id))
            yield Topic(link, due=view.user in waited_for(view, call, now))


def _line(view: View, call: CallForOrders, ship: Ship) -> str:
    return f"`{referee_of(view, view.get(Battle, call.battle)).line(view, ship)}`"


def _fleet_screen(view: View, call: CallForOrders) -> Screen:
    ships = ships_to_order(view, call)

    def text() -> str:
        head = f"{bold(view.get(Battle, call.battle).name)} · turn {call.turn} · due {when(call.due)}"
        return lines(head, *(_line(view, call, ship) for ship in ships), "Ready." * (view.user in call.ready))

    links = [Link(ship.name, partial(_ship_screen, view, call, ship), key=str(ship.id)) for ship in ships]
    orders = Button(label="Orders", target=OrdersForm(call=call.id))
    return Screen(
        text, [Row(ONE_SHIP, lambda: links), buttons(Choice("Send", Ready(call=call.id)), orders)], quiet=True
    )


def _ship_screen(view: View, call: CallForOrders, ship: Ship) -> Screen:
    rows = [*choices_for(view, call, ship), buttons(Jump("‹ Fleet"), Choice("Send", Ready(call=call.id)))]
    return Screen(lambda: _line(view, call, ship), rows, quiet=True)
