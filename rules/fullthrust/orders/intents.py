"""Turning a standing intent into this turn's move, and carrying it on to the next call."""

from rules.battle.objectives.goals import goal_at
from rules.battle.orders.calls import CallForOrders, SavedOrder
from rules.battle.orders.events import IntentEnded
from rules.battle.orders.intents import Intent
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.ai.helmsman import CLEARANCE, Helmsman
from rules.fullthrust.order import FullThrustOrder, disclosed_line, order_of
from rules.fullthrust.phases import LATE_MOVES
from rules.fullthrust.sensors.timed_cloaks import raised
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.table.restrictions import event_in_control


def steered(campaign: Campaign, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> FullThrustOrder:
    """The order with the move that its intent comes to, from what the ship's side knows; or a refusal."""
    if order.intent is None:
        return order
    view = View(campaign, 0, ship.side)
    if order.intent.goal == "break-off":
        order.intent.require_complete()
        busy = order.volleys or order.rest == "fire at will" or order.uses or call.asks == LATE_MOVES
        if not busy and view.cached(_jumps_out, ship.id):
            return order.replace(move=None, jump=True)
    elif order.jump:
        raise Refusal("A ship that begins a jump cannot steer.")
    return order.replace(move=view.cached(_move_for, ship.id, order.intent, call.asks == LATE_MOVES), jump=False)


def _jumps_out(view: View, id: int) -> bool:
    """A ship that breaks off leaves by FTL where that is safe, and otherwise runs for the edge."""
    ft_ship, position = view.get(FullThrustShip, id), view.get(Position, id)
    held = position.orbit or position.surface or position.towed_by or position.jumps_on or position.fired
    able = (
        ft_ship.can_jump
        and ft_ship.alert is not Alert.WHITE
        and not (held or raised(ft_ship) or event_in_control(ft_ship))
    )
    return able and Helmsman(view, view.get(Ship, id)).can_jump_safely()


def _move_for(view: View, id: int, intent: Intent, others_have_moved: bool) -> Move:
    intent.require_complete()
    ship = view.get(Ship, id)
    move = _helmsmans_move(view, ship, intent, Helmsman(view, ship, others_have_moved))
    if move is None:
        raise Refusal("That ship is not in sight.")
    no_helm = event_in_control(view.get(FullThrustShip, id)) or view.get(Position, id).arriving
    return HOLD if no_helm else move


def _helmsmans_move(view: View, ship: Ship, intent: Intent, helmsman: Helmsman) -> Move | None:
    if intent.goal == "break-off":
        return helmsman.break_off()
    if intent.goal == "go-to":
        body = body_named(view, ship, intent.place)
        if goal := goal_at(view, ship, intent.place or ""):
            if goal.edge and ship.id in goal.ships:
                return helmsman.leave_by(goal.edge)
            if goal.edge:
                return helmsman.go_near(goal.aim_from(view.get(Position, ship.id).at), CLEARANCE)
            clear = body.diameter / 2 + CLEARANCE if body and body.solid else 0
            return helmsman.go_near(goal.at, max(clear, goal.radius / 2))
        if body is None:
            raise Refusal(f"Nothing on the table is called {quoted(intent.place or '')}.")
        return helmsman.go_to_body(body)
    other = view.find(Ship, intent.ship)
    if other is None or other.battle != ship.battle or not other.active:
        raise Refusal(f"{other.name if other else 'That ship'} is not in this fight.")
    if other.id == ship.id:
        raise Refusal(f"Name a ship other than {ship.name}.")
    if intent.goal == "keep-from":
        return helmsman.keep_off(other, intent.distance or 0)
    return helmsman.close_on(other) if intent.goal == "close-on" else helmsman.follow(other)


def clear_order(draft: Draft, id: int) -> None:
    """At the end of a turn only a ship's intent is kept. It does not answer the next call.

    A ship that has broken off and is driven back onto the table leaves again.
    """
    saved, ship = draft.find(SavedOrder, id), draft.get(Ship, id)
    if saved and saved.order.intent and ship.active and (is_on_the_table(draft, ship) or saved.order.breaks_off):
        order = FullThrustOrder(intent=saved.order.intent)
        draft.update(saved, order=order, revisions=saved.revisions[-1:], provisional=True)
    else:
        draft.drop(SavedOrder, id)


def plot_intents(draft: Draft, call: CallForOrders) -> None:
    """As a call opens, each intent becomes an exact move. One that cannot be met ends, and its side is told."""
    for saved in draft.each(SavedOrder, call.ships):
        if saved.order.intent is None:
            continue
        ship = draft.get(Ship, saved.id)
        before = order_of(draft, ship)
        try:
            order = steered(draft, call, ship, before)
        except Refusal as refusal:
            order = before.replace(intent=None, move=None)
            draft.emit(IntentEnded(ship=ship.ref, cause=str(refusal), audience=Audience(sides=(ship.side,))))
        if order != before:
            revision = saved.revisions[-1].replace(at=draft.now, line=disclosed_line(draft, ship, order))
            this_turns = saved.revisions if before.move or before.jump else ()
            provisional = saved.provisional or order.intent is None
            draft.update(saved, order=order, revisions=(*this_turns, revision), provisional=provisional)
