"""What every menu for one ship is made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import dist

from rules.battle.battle import battle_of
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.preview import trial_for
from rules.battle.referee import OrdersToCommand
from rules.battle.teams import is_enemy
from rules.core.choices import Choice, dotted
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.fire.solutions import FireSolver, solver_for
from rules.fullthrust.order import FullThrustOrder, order_of
from rules.fullthrust.orders.validation import Illegal, try_out, with_its_move
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import Position, is_on_the_table, on_the_table

MANOEUVRES = ("orbit", "take off", "arrive", "ram")
"""The devices that are a ship's move for the turn."""
Test = Callable[[FullThrustOrder], object]


def in_sight_of(view: View, id: int) -> list[Ship]:
    """The nearest first."""
    ship, at = view.get(Ship, id), view.get(Position, id).at
    others = on_the_table(view, battle_of(view, ship))
    seen = (other for other in others if view.get(Position, other.id).seen_by(ship.side))
    return sorted(seen, key=lambda other: dist(at, view.get(Position, other.id).at))


@dataclass(frozen=True)
class Chooser:
    view: View
    call: CallForOrders
    ship: Ship
    set_orders: OrdersToCommand

    @property
    def takes_orders(self) -> bool:
        ours = self.ship.side == self.view.side or self.view.is_umpire
        return ours and self.ship.id in self.call.ships and is_on_the_table(self.view, self.ship)

    @cached_property
    def ft_ship(self) -> FullThrustShip:
        return self.view.get(FullThrustShip, self.ship.id)

    @cached_property
    def position(self) -> Position:
        return self.view.get(Position, self.ship.id)

    @cached_property
    def order(self) -> FullThrustOrder:
        """As it is saved, less any part that has become impossible since."""
        return self.nearest(order_of(self.view, self.ship))

    @cached_property
    def solver(self) -> FireSolver:
        """Of the ship as it will be once its order's cards and actions are spent."""
        if not (self.order.prepares or self.ft_ship.design.power):
            return solver_for(self.view, self.ship)
        trial = trial_for(self.view, self.call, self.ship)
        try_out(trial, self.call, self.ship, self.order.replace(volleys=()))
        return solver_for(trial, self.ship)

    @cached_property
    def _in_sight(self) -> list[Ship]:
        return self.view.cached(in_sight_of, self.ship.id)

    @cached_property
    def enemies(self) -> list[Ship]:
        """The nearest first."""
        return [ship for ship in self._in_sight if is_enemy(self.view, self.ship, ship.side)]

    @cached_property
    def friends(self) -> list[Ship]:
        return [ship for ship in self._in_sight if ship.side == self.ship.side and ship.id != self.ship.id]

    @cached_property
    def unsteered(self) -> FullThrustOrder:
        """Its order without its manoeuvre."""
        uses = tuple(use for use in self.order.uses if use.word not in MANOEUVRES)
        return self.order.replace(intent=None, move=None, jump=False, uses=uses)

    def distance(self, other: Ship) -> float:
        return dist(self.position.at, self.view.get(Position, other.id).at)

    def about(self, other: Ship) -> str:
        return f"{self.distance(other):.0f} MU away"

    def fitted(self, order: FullThrustOrder, keeps: Test) -> FullThrustOrder | None:
        """The nearest legal order. None if that would lose the part that `keeps` tests for."""
        order = order.tidied()
        while keeps(order):
            order, legal = self.view.cached(_tried, self.call.id, self.ship.id, order)
            if legal:
                return order
        return None

    def nearest(self, order: FullThrustOrder) -> FullThrustOrder:
        return self.fitted(order, lambda _: True) or FullThrustOrder()

    def legal(self, order: FullThrustOrder) -> FullThrustOrder | None:
        """With the move that its intent comes to."""
        order = order.tidied()
        return self.fitted(order, lambda each: each == order)

    def choice(self, label: str, order: FullThrustOrder, detail: str = "", chosen: bool | None = None) -> Choice:
        chosen = order == self.order if chosen is None else chosen
        return Choice(label, self.set_orders({self.ship.id: order}), detail, chosen)

    def offer(
        self, label: str, order: FullThrustOrder, detail: str = "", keeps: Test | None = None
    ) -> Iterator[Choice]:
        """The choice, if it is legal. With `keeps`, other parts of the order give way to it, and the detail says so."""
        found = self.fitted(order, keeps) if keeps else self.legal(order)
        if found is not None:
            drops = keeps and _unsteered(found) != _unsteered(order.tidied())
            yield self.choice(label, found, dotted("cancels other orders" if drops else "", detail))


def _tried(view: View, call_id: int, id: int, order: FullThrustOrder) -> tuple[FullThrustOrder, bool]:
    """The order with its move, if it is legal; or else the nearest thing to it."""
    call, ship = view.get(CallForOrders, call_id), view.get(Ship, id)
    try:
        order = with_its_move(view, call, ship, order)
        try_out(trial_for(view, call, ship), call, ship, order)
    except Illegal as illegal:
        return illegal.instead, False
    return order, True


def _unsteered(order: FullThrustOrder) -> FullThrustOrder:
    return order.replace(move=None, jump=False) if order.intent else order
