"""What every menu for one ship is made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from rules.battle.maps.hex_bounds import offered_around
from rules.battle.maps.hexes import Hex, distance, shown
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.entry import active_ships
from rules.battle.orders.fleet_choice import fleet_choice
from rules.battle.referee import OrdersToCommand
from rules.core.choices import Choice, Menu
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.orders.checks import OrderChecks
from rules.starcruiser.orders.helmsman import HexHelmsman
from rules.starcruiser.orders.intents import enemies_known, helmsman_of
from rules.starcruiser.orders.model import StarCruiserOrder, order_of
from rules.starcruiser.orders.preview import after_move, enemies_seen
from rules.starcruiser.records import Blip, Contact, HexPosition, contacts_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import Unit


@dataclass(frozen=True)
class HexChooser:
    view: View
    call: CallForOrders
    ship: Ship
    set_orders: OrdersToCommand

    @cached_property
    def order(self) -> StarCruiserOrder:
        return order_of(self.view, self.ship)

    @cached_property
    def position(self) -> HexPosition:
        return self.view.get(HexPosition, self.ship.id)

    @cached_property
    def design(self) -> StarCruiserDesign:
        return self.view.get(StarCruiserShip, self.ship.id).design

    @cached_property
    def helmsman(self) -> HexHelmsman:
        return helmsman_of(self.view, self.ship)

    @cached_property
    def firer(self) -> Unit:
        """The ship at the end of its move."""
        return after_move(self.view, self.ship, self.order)

    @cached_property
    def targets(self) -> list[Unit]:
        """The enemy ships that are detected, nearest to the end of its move first."""
        return enemies_seen(self.view, self.call.battle, self.firer)

    @cached_property
    def contacts(self) -> list[Contact]:
        """The enemy ships that are detected, and then those that are lost; each nearest first."""
        known = enemies_known(self.view, self.ship)
        return sorted(known, key=lambda contact: (bool(contact.lost_on), distance(self.position.at, contact.at)))

    @cached_property
    def blips(self) -> list[Blip]:
        """Those that are detected, and then those that are lost; each nearest first."""
        blips = contacts_of(self.view, self.call.battle, self.ship.side).blips
        return sorted(blips, key=lambda blip: (bool(blip.lost_on), distance(self.position.at, blip.at)))

    @cached_property
    def present(self) -> list[Ship]:
        return self.view.cached(active_ships, self.call.battle)

    @cached_property
    def _checks(self) -> OrderChecks:
        return OrderChecks(self.view, self.ship, self.present)

    def is_legal(self, order: StarCruiserOrder) -> bool:
        """Its intent is not looked at."""
        try:
            self._checks.check_changes(self.order, order)
        except Refusal:
            return False
        return True

    def offer(self, label: str, order: StarCruiserOrder, detail: str = "") -> Iterator[Choice]:
        """The choice, if the order is legal."""
        if self.is_legal(order):
            yield Choice(label, self.set_orders({self.ship.id: order}), detail, is_same(order, self.order))


def is_same(order: StarCruiserOrder, saved: StarCruiserOrder) -> bool:
    """An intent's move is worked out only when it is saved."""
    return order == saved or bool(order.intent and order.replace(move=saved.move) == saved)


def offer_to_all(
    fleet: Sequence[HexChooser],
    label: str,
    order_for: Callable[[HexChooser], StarCruiserOrder | None],
    detail: str = "",
) -> Iterator[Choice]:
    """A ship that cannot follow it keeps the order that it has."""

    def if_legal(each: HexChooser) -> StarCruiserOrder | None:
        return order if (order := order_for(each)) is not None and each.is_legal(order) else None

    return fleet_choice(fleet, label, if_legal, detail, is_same)


def hex_menu(label: str, around: Hex, offer: Callable[[str, Hex], Iterator[Choice]]) -> Iterator[Menu]:
    """A hex is picked by its column, and then its row."""

    def rows(x: int) -> Iterator[Choice]:
        return (choice for y in reversed(offered_around(around[1])) for choice in offer(f"Hex {shown((x, y))}", (x, y)))

    def columns() -> Iterator[Menu]:
        return (Menu(f"Column {x}", partial(rows, x), "its own" * (x == around[0])) for x in offered_around(around[0]))

    if next(offer(label, around), None):
        yield Menu(label, columns, "by column, then row")
