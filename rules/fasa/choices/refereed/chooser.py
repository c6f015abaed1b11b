"""What every menu for one ship is made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.battle.maps.hexes import distance, hex_count
from rules.battle.orders.fleet_choice import fleet_choice
from rules.battle.referee import OrdersToCommand
from rules.core.choices import Choice
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.order import FasaOrder, order_of
from rules.fasa.orders.checks import checked
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.orders.preview import forecast_of
from rules.fasa.ship import FasaShip

NEAREST = 3
"""How many enemies are in a first menu."""
OrderChange = Callable[["FasaChooser"], FasaOrder | None]


@dataclass(frozen=True)
class FasaChooser:
    view: View
    ship: Ship
    set_orders: OrdersToCommand

    @cached_property
    def order(self) -> FasaOrder:
        return order_of(self.view, self.ship)

    @cached_property
    def forecast(self) -> TurnForecast:
        return forecast_of(self.view, self.ship)

    @cached_property
    def fasa_ship(self) -> FasaShip:
        return self.view.get(FasaShip, self.ship.id)

    @cached_property
    def position(self) -> FasaPosition:
        return self.view.get(FasaPosition, self.ship.id)

    @cached_property
    def enemies(self) -> list[FasaPosition]:
        """Nearest first, and the cloaked where they were last seen."""
        known = known_enemies(self.view, self.ship.battle)
        return known.nearest(self.position.at, len(known.by_id))

    def name(self, id: int) -> str:
        return self.view.get(Ship, id).name

    def tried(self, order: FasaOrder) -> TurnForecast | None:
        """None if the order would be refused."""
        try:
            forecast = checked(self.view, self.ship, order)
        except Refusal:
            return None
        return self.forecast if order == self.order else forecast

    def offer(
        self, label: str, order: FasaOrder, detail: str | Callable[[TurnForecast], str] = "", chosen: bool | None = None
    ) -> Iterator[Choice]:
        """The choice, if the order is legal."""
        if forecast := self.tried(order):
            words = detail if isinstance(detail, str) else detail(forecast)
            command = self.set_orders({self.ship.id: order})
            yield Choice(label, command, words, order == self.order if chosen is None else chosen)


def offer_to_all(
    fleet: Sequence[FasaChooser], label: str, change: OrderChange, detail: str = "", chosen: bool | None = None
) -> Iterator[Choice]:
    """A ship that cannot follow it keeps the order that it has."""

    def if_legal(each: FasaChooser) -> FasaOrder | None:
        return order if (order := change(each)) is not None and each.tried(order) else None

    for choice in fleet_choice(fleet, label, if_legal, detail):
        yield choice if chosen is None else replace(choice, chosen=chosen)


def away(fleet: Sequence[FasaChooser], enemy: FasaPosition) -> str:
    gap = hex_count(min(distance(each.position.at, enemy.at) for each in fleet))
    return f"cloaked, last seen {gap} away" if enemy.hidden else f"{gap} away"


def enemies_of_fleet(fleet: Sequence[FasaChooser]) -> list[FasaPosition]:
    """Nearest to the middle ship first."""
    return fleet[len(fleet) // 2].enemies
