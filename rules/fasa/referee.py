"""The FASA referee as the campaign sees it."""

from collections.abc import Sequence

from rules.battle.agenda import Step
from rules.battle.approach.approach import Approach
from rules.battle.battle import Battle, ships_in
from rules.battle.control import COMPUTER
from rules.battle.events import TurnFought
from rules.battle.orders.calls import CallForOrders, Order
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.preview import Preview
from rules.battle.orders.refused_lines import RefusedLines
from rules.battle.referee import OrdersToCommand
from rules.battle.setup import Battlefield, Start
from rules.core.choices import Menu
from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fasa.ai import computers_order
from rules.fasa.charts.charts import charts_of
from rules.fasa.choices.refereed.chooser import FasaChooser
from rules.fasa.choices.refereed.menus import fleet_menus, menus_for
from rules.fasa.choices.refereed.summary import situation_of, summary_of
from rules.fasa.crew_efficiency import award_for_battle
from rules.fasa.events import FasaShipPlaced
from rules.fasa.fire.commands import require_tables
from rules.fasa.movement.map_view import ShotsOnMap
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.order import FasaOrder, line_of, order_of
from rules.fasa.orders.entry import FasaOrderEntry
from rules.fasa.orders.preview import preview, require_own
from rules.fasa.ship import FasaShip
from rules.fasa.turn.approach import FasaApproach, place_fleets, position_at
from rules.fasa.turn.sequence import WHOLE_TURN, FightPhase, call_for_orders


class FasaReferee:
    order_entry: type[OrderEntry] = FasaOrderEntry
    approach: Approach = FasaApproach()

    def why_not(self, ships: Sequence[Ship]) -> str | None:
        return None

    def is_set_up(self, campaign: Campaign, battle: Battle) -> bool:
        return all(campaign.find(FasaPosition, id) for id in battle.ships)

    def place(self, draft: Draft, ship: Ship, start: Start) -> None:
        position = draft.put(position_at(draft, ship, start))
        draft.emit(FasaShipPlaced(ship=ship.ref, at=position.at, course=position.course))

    def order(self, view: View, ship: Ship) -> FasaOrder:
        return order_of(view, ship)

    def preview(self, view: View, call: CallForOrders, ship: Ship, order: Order) -> Preview:
        return preview(view, ship, order)

    def choices(self, view: View, call: CallForOrders, ship: Ship, set_orders: OrdersToCommand) -> Sequence[Menu]:
        require_own(view, ship)
        return menus_for(FasaChooser(view, ship, set_orders))

    def fleet_choices(
        self, view: View, call: CallForOrders, ships: Sequence[Ship], set_orders: OrdersToCommand
    ) -> Sequence[Menu]:
        for ship in ships:
            require_own(view, ship)
        return fleet_menus([FasaChooser(view, ship, set_orders) for ship in ships])

    def summary(self, view: View, call: CallForOrders, ship: Ship) -> str:
        require_own(view, ship)
        return summary_of(view, ship)

    def situation(self, view: View, call: CallForOrders, ship: Ship) -> str:
        require_own(view, ship)
        return situation_of(view, ship)

    def line(self, view: View, ship: Ship) -> str:
        return line_of(view, ship, order_of(view, ship))

    def begin(self, draft: Draft, battle: Battle, field: Battlefield) -> None:
        """A chart that is missing must be found now, since a turn cannot be refused."""
        if field.bodies:
            raise Refusal("That scenario has asteroids or planets, and a FASA map has none.")
        for ship in ships_in(draft, battle):
            require_tables(draft, ship, 1)
            for mount in draft.get(FasaShip, ship.id).design.mounts:
                charts_of(draft).firing_chart(mount.chart)
        place_fleets(draft, battle, field)
        call_for_orders(draft, battle)

    def give_ai_orders(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship]) -> None:
        for side, fleet in grouped(ships, lambda ship: ship.side).items():
            order_entry = FasaOrderEntry(draft, call, COMPUTER, side)
            for ship in fleet:
                order_entry.set_order(ship, computers_order(order_entry.view, ship))

    def heading(self, campaign: Campaign, call: CallForOrders) -> TurnFought:
        part = "" if call.asks == WHOLE_TURN else call.asks
        return TurnFought(name=campaign.get(Battle, call.battle).name, turn=call.turn, part=part)

    def resolve(self, call: CallForOrders) -> Sequence[Step]:
        return [FightPhase()]

    def clear(self, draft: Draft, battle: Battle) -> None:
        award_for_battle(draft, battle)
        draft.drop(ShotsOnMap, battle.id)
        for id in battle.ships:
            draft.drop(FasaPosition, id)
            draft.drop(RefusedLines, id)
