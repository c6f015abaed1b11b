"""The turn's sequence after fire: movement, late moves, jumps, damage control, and the next call."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import commend, take_out_of_fight
from rules.battle.battle import Battle, ships_in, sides_fighting, this_battle
from rules.battle.events import OrdersDisclosed, Revision
from rules.battle.orders.calls import SavedOrder, issue_call
from rules.battle.teams import is_enemy
from rules.battle.victory import advance
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship, State
from rules.core.state import Campaign, View
from rules.fullthrust import phases
from rules.fullthrust.damage.damage_control import control_damage
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.devices import DEVICES, UPKEEP
from rules.fullthrust.map_view import map_event
from rules.fullthrust.movement.collisions import drifted
from rules.fullthrust.movement.ftl_entry import arrive
from rules.fullthrust.movement.ftl_exit import begin_ftl_exit, move_before_jump
from rules.fullthrust.movement.leaving_the_table import cross_the_edge
from rules.fullthrust.officers.commendations import GotAstern
from rules.fullthrust.officers.ordered_actions import play_cards, try_to_spend, unspent
from rules.fullthrust.officers.reactions import planned_with_the_move
from rules.fullthrust.order import FullThrustOrder, order_of
from rules.fullthrust.orders.intents import clear_order, plot_intents
from rules.fullthrust.savasku.regrowth import regrow
from rules.fullthrust.score_inputs import readings
from rules.fullthrust.sensors.cloaking import search
from rules.fullthrust.sensors.scans import scan_all
from rules.fullthrust.sensors.timed_cloaks import raised
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden
from rules.fullthrust.table.geometry import bearing, within
from rules.fullthrust.table.positions import BattleTable, Position, on_the_table
from rules.fullthrust.table.restrictions import event_in_control, move_limits
from rules.fullthrust.turn.movement_phase import begin_movement, move_ships, send_craft_after, send_craft_ahead
from rules.fullthrust.turn_end import EndFullThrustTurn
from rules.officers.actions import PlannedAction
from rules.officers.officer import BridgePost

DEAD_ASTERN = 170
"""Degrees off an enemy's bow. Within 12 MU of there, a navigator is worth a mention."""


def _contested(draft: Draft) -> bool:
    """Once only one side will be left at the turn's end, nobody is asked how to move."""
    battle = this_battle(draft)
    return len(set(sides_fighting(draft, battle)) - set(draft.get(BattleTable, battle.id).leaving)) > 1


def call_for_the_turn(draft: Draft, battle: Battle) -> None:
    asks = phases.WHOLE_TURN if draft.options.pace == "one" else phases.FIRE
    plot_intents(draft, issue_call(draft, battle, asks, on_the_table(draft, battle)))


class CallForMovement(Step):
    kind: Literal["call-for-movement"] = "call-for-movement"

    def planned(self, campaign: Campaign, battle: int) -> Sequence[PlannedAction]:
        return planned_with_the_move(campaign, battle)

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        ships = on_the_table(draft, battle)
        if not _contested(draft):
            return [Manoeuvre()]
        for ship in ships:
            if (sheet := draft.find(SavedOrder, ship.id)) and not (
                (order := order_of(draft, ship)).move or order.jump or order.uses
            ):
                draft.update(sheet, provisional=True)
        for position in filter(None, (draft.find(Position, id) for id in battle.ships)):
            draft.update(position, trail=())
        draft.emit(map_event(draft, battle, f"turn {battle.turn}, after fire"))
        plot_intents(draft, issue_call(draft, battle, phases.MOVEMENT, ships))
        return ()


class Manoeuvre(Step):
    """All move at once, but for those that move late and those that jump."""

    kind: Literal["manoeuvre"] = "manoeuvre"

    def planned(self, campaign: Campaign, battle: int) -> Sequence[PlannedAction]:
        return planned_with_the_move(campaign, battle)

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        begin_movement(draft, battle)
        ships = on_the_table(draft, battle)
        for ship in ships:
            play_cards(draft, ship)
            begin_ftl_exit(draft, battle, ship, order_of(draft, ship).jump)
        moving = [ship for ship in ships if draft.get(Position, ship.id).jumps_on != battle.turn]
        late = [ship for ship in moving if _moves_late(draft, ship)]
        send_craft_ahead(draft, battle, moving)
        then = CallForLateMoves(ships=tuple(ship.id for ship in late)) if late else AfterMovement()
        return [*move_ships(draft, battle, [ship for ship in moving if ship not in late]), then]


def _moves_late(draft: Draft, ship: Ship) -> bool:
    ft_ship, spends = draft.get(FullThrustShip, ship.id), order_of(draft, ship).spending("second-guess")
    if not (spends or ft_ship.active("pre-cognition")):
        return False
    if not _contested(draft) or event_in_control(ft_ship) or len(move_limits(draft, ship).moves()) < 2:
        for spend in spends:
            unspent(draft, ship, spend, "same-move-late")
        return False
    return bool(ft_ship.active("pre-cognition")) or any(try_to_spend(draft, ship, spend) for spend in spends)


class CallForLateMoves(Step):
    kind: Literal["call-for-late-moves"] = "call-for-late-moves"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        ships = [ship for ship in on_the_table(draft, battle) if ship.id in self.ships]
        if not ships:
            return [AfterMovement()]
        for ship in ships:
            if sheet := draft.find(SavedOrder, ship.id):
                order = order_of(draft, ship)
                uses = tuple(use for use in order.uses if "after-move" in DEVICES[use.word].moments)
                draft.update(
                    sheet,
                    order=order.replace(spends=tuple(order.spending("emergency-thrust")), uses=uses),
                    provisional=True,
                )
        draft.emit(map_event(draft, battle, f"turn {battle.turn}, before the late moves"))
        plot_intents(draft, issue_call(draft, battle, phases.LATE_MOVES, ships, interrupts=True))
        return ()


class MoveLate(Step):
    kind: Literal["move-late"] = "move-late"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        ships = [ship for ship in on_the_table(draft, battle) if ship.id in self.ships]
        for ship in ships:
            play_cards(draft, ship)
            begin_ftl_exit(draft, battle, ship, order_of(draft, ship).jump)
        return [*move_ships(draft, battle, ships), AfterMovement()]


class AfterMovement(Step):
    """Everyone has moved."""

    kind: Literal["finish"] = "finish"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        jumping = [ship for ship in on_the_table(draft, battle) if draft.get(Position, ship.id).jumps_on == battle.turn]
        send_craft_after(draft, battle)
        jumps = move_before_jump(draft, battle, jumping)
        hits = [*arrive(draft, battle)]
        hits += (hit for ship in on_the_table(draft, battle) for each in UPKEEP for hit in each.work(draft, ship))
        return [*jumps, ResolveHits(hits=tuple(hits)), EndOfTurn(), EndFullThrustTurn(ships=battle.ships), NextCall()]


class EndOfTurn(Step):
    """The bodies' drift, the table's edges, damage control, and the sides that have conceded."""

    kind: Literal["tidy"] = "tidy"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        battle_table = draft.get(BattleTable, battle.id)
        draft.update(battle_table, bodies=tuple(map(drifted, battle_table.bodies)))
        for ship in (ship for ship in ships_in(draft, battle) if ship.active):
            with sealed_if_hidden(draft, ship.id):
                repair = regrow if draft.get(FullThrustShip, ship.id).design.power else control_damage
                repair(draft, ship, order_of(draft, ship).repairs)
            if ship.side in draft.get(BattleTable, battle.id).leaving:
                take_out_of_fight(draft, ship, State.WITHDRAWN)
            else:
                cross_the_edge(draft, battle, ship)
        _commend_navigators(draft, on_the_table(View(draft, 0, None), battle))
        return ()


def _commend_navigators(draft: Draft, ships: Sequence[Ship]) -> None:
    places = [(ship, draft.get(Position, ship.id)) for ship in ships]
    for ship, here in places:
        for enemy, there in places:
            close = is_enemy(draft, ship, enemy.side) and within(dist(here.at, there.at), 12)
            if close and abs(bearing(there.at, there.facing, here.at)) >= DEAD_ASTERN > abs(
                bearing(here.at, here.facing, there.at)
            ):
                commend(draft, ship, (BridgePost.NAVIGATOR,), GotAstern(ship=ship.name, enemy=enemy.name))


class NextCall(Step):
    kind: Literal["next-call"] = "next-call"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        search(draft, battle)
        scan_all(draft, battle)
        draft.emit(
            map_event(draft, battle, f"end of turn {battle.turn}").replace(ends_turn=True), *_disclosures(draft, battle)
        )
        for id in battle.ships:
            clear_order(draft, id)
            draft.update(draft.get(Position, id), fired=False)
        if onward := advance(draft, battle, draft.get(BattleTable, battle.id).last_shot, readings(draft, battle)):
            call_for_the_turn(draft, onward)
        return ()


def _disclosures(draft: Draft, battle: Battle) -> Iterator[OrdersDisclosed]:
    """The orders of a ship that is cloaked, or whose sheet is hidden, would give it away, so only its side has them."""
    sheets = draft.each(FullThrustShip, battle.ships)
    secret = {each.id for each in sheets if draft.get(Position, each.id).hidden_by or each.hidden_sheet or raised(each)}
    by_reader: dict[int | None, list[Revision]] = {None: []} if len(secret) < len(battle.ships) else {}
    for sheet in filter(None, (draft.find(SavedOrder, id) for id in battle.ships)):
        # An intent with no move was only kept for a ship that is off the table.
        if not sheet.order.intent or sheet.order != FullThrustOrder(intent=sheet.order.intent):
            by_reader.setdefault(sheet.side if sheet.id in secret else None, []).extend(sheet.revisions)
    for side, revisions in by_reader.items():
        audience = Audience(sides=(side,)) if side else None
        yield OrdersDisclosed(audience=audience, turn=battle.turn, revisions=tuple(revisions))
