"""The console's menus in a refereed battle, and its words for an order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from rules.battle.maps.hexes import shown
from rules.battle.orders.intents import Intent
from rules.battle.referee import OrdersToCommand
from rules.battle.tabletop_choices import passes
from rules.core.choices import Choice, Menu
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.order import FasaFireOrder, FasaOrder, line_of, order_of
from rules.fasa.orders.checks import checked
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.power.allocation import shares_shown
from rules.fasa.power.state import PowerOrder, Preset

MOST_TARGETS = 20


def menus_for(view: View, ships: Sequence[Ship], set_orders: OrdersToCommand) -> list[Menu]:
    """Each choice is for those of the ships that can follow it."""

    def offer(label: str, change: Callable[[FasaOrder], FasaOrder]) -> Iterator[Choice]:
        wanted = ((ship, change(order_of(view, ship))) for ship in ships)
        orders = {ship.id: order for ship, order in wanted if passes(partial(checked, view, ship, order))}
        if orders:
            yield Choice(label, set_orders(orders), chosen=all(orders.get(s.id) == order_of(view, s) for s in ships))

    def enemies() -> list[Ship]:
        nearest = known_enemies(view, ships[0].battle).nearest(view.get(FasaPosition, ships[0].id).at, MOST_TARGETS)
        return view.each(Ship, (each.id for each in nearest))

    def moves() -> Iterator[Choice]:
        for enemy in enemies():
            intent = Intent(goal="close-on", ship=enemy.id)
            yield from offer(f"Close on {enemy.name}", partial(FasaOrder.replace, plot="", intent=intent))
        yield from offer("Break off", lambda order: order.replace(plot="", intent=Intent(goal="break-off")))
        yield from offer("Hold position", lambda order: order.replace(plot="", intent=None))

    def fire() -> Iterator[Choice]:
        yield from offer("Fire at will", lambda order: order.replace(fire=(), hold_fire=False))
        for enemy in enemies():
            yield from offer(f"Fire at {enemy.name}", partial(FasaOrder.aimed, fire=FasaFireOrder(target=enemy.id)))
        yield from offer("Hold fire", lambda order: order.replace(fire=(), hold_fire=True))

    def power() -> Iterator[Choice]:
        for preset in get_args(Preset):
            yield from offer(preset.capitalize(), partial(FasaOrder.replace, power=PowerOrder(preset=preset)))

    return [Menu("Move", moves), Menu("Fire", fire), Menu("Power", power)]


def summary_of(view: View, ship: Ship) -> str:
    return line_of(view, ship, order_of(view, ship)).partition(": ")[2]


def situation_of(view: View, ship: Ship) -> str:
    forecast = TurnForecast(view, ship, order_of(view, ship))
    at, course = forecast.poses[-1]
    return f"Power to {shares_shown(forecast.power.spent)}. It ends at {shown(at)}, course {course}."
