"""What every menu for one ship is made from."""

from dataclasses import dataclass
from functools import cached_property

from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.preview import Preview
from rules.battle.referee import OrdersToCommand
from rules.core.choices import Choice
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.order import FullThrustOrder, order_of
from rules.fullthrust.orders.preview import preview_of


@dataclass(frozen=True)
class Chooser:
    view: View
    call: CallForOrders
    ship: Ship
    set_orders: OrdersToCommand

    @cached_property
    def order(self) -> FullThrustOrder:
        return order_of(self.view, self.ship)

    def preview(self, order: FullThrustOrder) -> Preview:
        return preview_of(self.view, self.call, self.ship, order)

    def choice(self, label: str, order: FullThrustOrder, detail: str = "") -> Choice:
        return Choice(label, self.set_orders({self.ship.id: order}), detail, chosen=order == self.order)
