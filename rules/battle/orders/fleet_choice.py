"""One choice that gives an order to each ship of a fleet."""

from collections.abc import Callable, Iterator, Sequence
from operator import eq
from typing import Protocol, TypeVar

from rules.battle.orders.calls import Order
from rules.battle.referee import OrdersToCommand
from rules.core.choices import Choice, dotted
from rules.core.english import count
from rules.core.ships import Ship


class ShipChooser(Protocol):
    @property
    def ship(self) -> Ship: ...

    @property
    def order(self) -> Order: ...

    @property
    def set_orders(self) -> OrdersToCommand: ...


GameChooser = TypeVar("GameChooser", bound=ShipChooser)


def fleet_choice(
    fleet: Sequence[GameChooser],
    label: str,
    order_for: Callable[[GameChooser], Order | None],
    detail: str = "",
    is_same: Callable[..., bool] = eq,
) -> Iterator[Choice]:
    """A ship for which `order_for` gives None keeps the order that it has. If all do, there is no choice."""
    orders = {each.ship.id: order for each in fleet if (order := order_for(each)) is not None}
    if orders:
        some = f"{len(orders)} of {count(len(fleet), 'ship')}" * (len(orders) < len(fleet))
        chosen = all(is_same(orders.get(each.ship.id, each.order), each.order) for each in fleet)
        yield Choice(label, fleet[0].set_orders(orders), dotted(detail, some), chosen)
