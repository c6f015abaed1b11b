"""The Full Thrust referee as the campaign sees it."""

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
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust import phases
from rules.fullthrust.ai.levels import computers_orders
from rules.fullthrust.boarding.fight import FightBoarders
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.fleet import fleet_menus
from rules.fullthrust.choices.menus import menus_for
from rules.fullthrust.choices.summary import situation_of, summary_of
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.fighter_bays import embark
from rules.fullthrust.deployment import deploy, place
from rules.fullthrust.map_view import map_event
from rules.fullthrust.order import FullThrustOrder, line_of, order_of
from rules.fullthrust.orders.entry import FullThrustOrderEntry
from rules.fullthrust.orders.events import UnknownSystems
from rules.fullthrust.orders.preview import preview_of
from rules.fullthrust.orders.validation import nearest_legal
from rules.fullthrust.savasku.drones import take_back
from rules.fullthrust.sensors.scans import hide_sheets
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import BattleTable, Position
from rules.fullthrust.table.splash_damage import count_splash_damage
from rules.fullthrust.turn.approach import FullThrustApproach
from rules.fullthrust.turn.fire_phase import OpenFire
from rules.fullthrust.turn.sequence import CallForMovement, Manoeuvre, MoveLate, call_for_the_turn


class FullThrustReferee:
    order_entry: type[OrderEntry] = FullThrustOrderEntry
    approach: Approach = FullThrustApproach()

    def why_not(self, ships: Sequence[Ship]) -> str | None:
        return None

    def is_set_up(self, campaign: Campaign, battle: Battle) -> bool:
        return all([campaign.find(BattleTable, battle.id), *(campaign.find(Position, id) for id in battle.ships)])

    def place(self, draft: Draft, ship: Ship, start: Start) -> None:
        place(draft, ship, start)

    def order(self, view: View, ship: Ship) -> Order:
        return order_of(view, ship)

    def preview(self, view: View, call: CallForOrders, ship: Ship, order: Order) -> Preview:
        if not isinstance(order, FullThrustOrder):
            return Preview(illegal="That is not a Full Thrust order.")
        return preview_of(view, call, ship, order.tidied())

    def choices(self, view: View, call: CallForOrders, ship: Ship, set_orders: OrdersToCommand) -> Sequence[Menu]:
        return menus_for(Chooser(view, call, ship, set_orders))

    def fleet_choices(
        self, view: View, call: CallForOrders, ships: Sequence[Ship], set_orders: OrdersToCommand
    ) -> Sequence[Menu]:
        return fleet_menus([Chooser(view, call, ship, set_orders) for ship in ships])

    def summary(self, view: View, call: CallForOrders, ship: Ship) -> str:
        return summary_of(view, call, ship)

    def situation(self, view: View, call: CallForOrders, ship: Ship) -> str:
        return situation_of(view, call, ship)

    def line(self, view: View, ship: Ship) -> str:
        return line_of(view, ship, order_of(view, ship))

    def begin(self, draft: Draft, battle: Battle, field: Battlefield) -> None:
        deploy(draft, battle, field)
        embark(draft, battle)
        hide_sheets(draft, battle)
        systems = (
            system for ship in ships_in(draft, battle) for system in draft.get(FullThrustShip, ship.id).design.systems
        )
        if unknown := tuple(dict.fromkeys(system.name for system in systems if not system.known)):
            draft.emit(UnknownSystems(names=unknown))
        draft.emit(map_event(draft, battle, "deployment"))
        call_for_the_turn(draft, battle)

    def give_ai_orders(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship]) -> None:
        for side in dict.fromkeys(ship.side for ship in ships):
            order_entry = FullThrustOrderEntry(draft, call, COMPUTER, side)
            wanted = list(computers_orders(order_entry.view, call, [ship for ship in ships if ship.side == side]))
            for ship, order in wanted:
                order_entry.set_order(ship, nearest_legal(draft, call, ship, order.tidied()))

    def heading(self, campaign: Campaign, call: CallForOrders) -> TurnFought:
        battle = campaign.get(Battle, call.battle)
        opening = None if battle.joined else map_event(campaign, battle, "deployment").chart
        part = "" if call.asks == phases.WHOLE_TURN else call.asks
        return TurnFought(name=battle.name, turn=battle.turn, part=part, opening=opening)

    def resolve(self, call: CallForOrders) -> Sequence[Step]:
        steps: dict[str, list[Step]] = {
            phases.WHOLE_TURN: [OpenFire(), FightBoarders(), Manoeuvre()],
            phases.FIRE: [OpenFire(), FightBoarders(), CallForMovement()],
            phases.MOVEMENT: [Manoeuvre()],
            phases.LATE_MOVES: [MoveLate(ships=call.ships)],
        }
        return steps[call.asks]

    def clear(self, draft: Draft, battle: Battle) -> None:
        count_splash_damage(draft, battle)
        for craft in (craft for craft in draft.all(Craft) if craft.battle == battle.id):
            take_back(draft, craft)
            draft.drop(Craft, craft.id)
        draft.drop(BattleTable, battle.id)
        for id in battle.ships:
            draft.drop(Position, id)
            draft.drop(RefusedLines, id)
