"""What the campaign needs from a game whose battles the bot can referee."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from rules.battle.agenda import Step
from rules.battle.approach.approach import Approach
from rules.battle.battle import Battle
from rules.battle.events import TurnFought
from rules.battle.orders.calls import CallForOrders, Order
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.preview import Preview
from rules.battle.setup import Battlefield, Start
from rules.core.choices import Menu
from rules.core.draft import Command, Draft
from rules.core.ships import Ship
from rules.core.state import Campaign, View

OrdersToCommand = Callable[[Mapping[int, Order]], Command]
"""Makes the command that saves these orders, which are given by the ship's id."""


class Referee(Protocol):
    """A game that the bot can fight from sealed orders."""

    order_entry: type[OrderEntry]
    approach: Approach = Approach()

    def why_not(self, ships: Sequence[Ship]) -> str | None:
        """What keeps it from refereeing a battle between these ships of its game."""

    def is_set_up(self, campaign: Campaign, battle: Battle) -> bool:
        """Whether every ship has its place."""

    def place(self, draft: Draft, ship: Ship, start: Start) -> None:
        """Move a ship before the first turn."""

    def order(self, view: View, ship: Ship) -> Order:
        """The ship's order as it stands. With none saved, what the ship does by default."""

    def preview(self, view: View, call: CallForOrders, ship: Ship, order: Order) -> Preview:
        """What would come of this order. It is called for every choice on a menu, so it must be quick."""

    def choices(self, view: View, call: CallForOrders, ship: Ship, set_orders: OrdersToCommand) -> Sequence[Menu]:
        """The legal changes to the ship's order."""

    def fleet_choices(
        self, view: View, call: CallForOrders, ships: Sequence[Ship], set_orders: OrdersToCommand
    ) -> Sequence[Menu]:
        """Two menus at most, whose choices each give all these ships their orders."""

    def summary(self, view: View, call: CallForOrders, ship: Ship) -> str:
        """The ship's order in a few plain words. Names in it are not escaped."""

    def situation(self, view: View, call: CallForOrders, ship: Ship) -> str:
        """What the ship can do, and where its order would leave it. Names in it are not escaped."""

    def line(self, view: View, ship: Ship) -> str:
        """The ship's orders as they stand, in the game's notation."""

    def begin(self, draft: Draft, battle: Battle, field: Battlefield) -> None:
        """Deploy the ships, and issue the first call."""

    def give_ai_orders(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship]) -> None:
        """Have the computer give these ships their orders."""

    def heading(self, campaign: Campaign, call: CallForOrders) -> TurnFought: ...

    def resolve(self, call: CallForOrders) -> Sequence[Step]:
        """The steps that lead from this call to the next."""

    def clear(self, draft: Draft, battle: Battle) -> None:
        """Drop what it kept for a battle that is over."""
