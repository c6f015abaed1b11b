"""Whether a ship could carry out an order, tried on a copy of the campaign that is then thrown away."""

from collections.abc import Callable
from typing import Any

from rules.battle.objectives.goals import gets_away
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.preview import trial_for
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.names import slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.damage.kept_cards import kept_card
from rules.fullthrust.devices import DEVICES, after_standing_uses, context_for
from rules.fullthrust.fire.allocation import volley_shots
from rules.fullthrust.fire.solutions import Shot, solver_for
from rules.fullthrust.movement.collisions import collision_warning, meteor_warning
from rules.fullthrust.officers.ordered_actions import payer_for, play, spend_once
from rules.fullthrust.order import FullThrustOrder, OrderedAction
from rules.fullthrust.orders.events import OrderOutcome
from rules.fullthrust.orders.intents import steered
from rules.fullthrust.orders.outcome import outcome_of
from rules.fullthrust.orders.references import check_action, check_card, check_repair, check_use, check_volley
from rules.fullthrust.phases import FIRE, FIRES, LATE_MOVES, MOVEMENT
from rules.fullthrust.savasku.pools import powered
from rules.fullthrust.sensors.sensor_wizard import require_in_scanning_range
from rules.fullthrust.sensors.timed_cloaks import raised
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import why_no_landing
from rules.fullthrust.table.positions import Position, is_on_the_table, table_of_ship
from rules.fullthrust.table.restrictions import event_in_control, move_limits, why_no_fire
from rules.officers.actions import ActionCost, actions

_TOO_LATE = {MOVEMENT: ("marksman",), LATE_MOVES: ("marksman", "pre-cognition")}
_REFERENCES: dict[str, Callable[[View, Ship, Any], None]] = {
    "volleys": check_volley,
    "spends": check_action,
    "cards": check_card,
    "uses": check_use,
    "repairs": check_repair,
}


class Illegal(Refusal):
    """Comes with the nearest order that would do."""

    def __init__(self, cause: str, instead: FullThrustOrder) -> None:
        super().__init__(cause)
        self.instead = instead


def require_called(view: View, call: CallForOrders, ship: Ship) -> None:
    if not is_on_the_table(view, ship):
        raise Refusal(f"{ship.name} is off the table, and takes no orders until it is back.")
    if ship.id not in call.ships:
        raise Refusal(f"{ship.name} has moved: this call is only for {call.asks.replace('-', ' ')}.")


def require_cards_seen(view: View, ship: Ship, order: FullThrustOrder) -> None:
    """An umpire of another side may not learn a ship's cards by trying them."""
    for played in order.cards if ship.side != view.side else ():
        kept_card(view, ship, played.card)


def with_its_move(campaign: Campaign, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> FullThrustOrder:
    """The order with the move that its intent, if it has one, comes to. Raises Illegal."""
    try:
        if order.intent and any(use.word in DEVICES and DEVICES[use.word].standing for use in order.uses):
            planned = trial_for(View(campaign, 0, ship.side), call, ship)
            after_standing_uses(planned, ship, order)
            return steered(planned, call, ship, order)
        return steered(campaign, call, ship, order)
    except Refusal as refusal:
        raise Illegal(str(refusal), order.replace(intent=None, move=None)) from None


def try_out(trial: Draft, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> None:
    """Raise Illegal, or leave the trial as it would be once the order's cards and actions were spent."""
    _check_references(View(trial, 0, ship.side), ship, order)
    if call.asks not in FIRES and order.replace(cards=()) != order.after_fire():
        raise Illegal("The shooting is over for this turn: only the move is left.", order.after_fire())
    _spend_all(trial, call, ship, order)
    _check_uses(trial, call, ship, order)
    if not trial.get(Position, ship.id).arriving:
        _check_jump(trial, ship, order)
        if trial.get(FullThrustShip, ship.id).design.power:
            trial.put(powered(trial, ship, order))
        _check_fire(trial, ship, order)
        _check_move(trial, ship, order)


def check(draft: Draft, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> OrderOutcome:
    """Raise Illegal, or return where the order would leave the ship."""
    trial = draft.trial()
    try_out(trial, call, ship, order)
    return outcome_of(trial, ship, order)


def nearest_legal(draft: Draft, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> FullThrustOrder:
    """Each fault takes something out of the order, so this ends."""
    while True:
        try:
            try_out(draft.trial(), call, ship, with_its_move(draft, call, ship, order))
        except Illegal as illegal:
            order = illegal.instead
        else:
            return order


def _check_references(view: View, ship: Ship, order: FullThrustOrder) -> None:
    for field, check_one in _REFERENCES.items():
        parts = getattr(order, field)
        for n, part in enumerate(parts):
            try:
                check_one(view, ship, part)
            except Refusal as refusal:
                raise Illegal(str(refusal), order.replace(**{field: parts[:n] + parts[n + 1 :]})) from None


def _spend_all(trial: Draft, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> None:
    for n, played in enumerate(order.cards):
        try:
            if slug(played.card) in _TOO_LATE.get(call.asks, ()):
                raise Refusal(f"It is too late in the turn for {played.card} to change anything.")
            require_in_scanning_range(trial, ship, played)
            play(trial, ship, played)
        except Refusal as refusal:
            raise Illegal(str(refusal), order.replace(cards=order.cards[:n] + order.cards[n + 1 :])) from None
    in_turn = sorted(enumerate(order.spends), key=lambda pair: actions()[pair[1].action].when != "before-battle")
    for n, spend in in_turn:
        for done in range(spend.times):
            try:
                _spend(trial, call, ship, spend)
            except Refusal as refusal:
                fewer = (spend.replace(times=done),) if done else ()
                raise Illegal(
                    str(refusal), order.replace(spends=order.spends[:n] + fewer + order.spends[n + 1 :])
                ) from None


def _spend(trial: Draft, call: CallForOrders, ship: Ship, spend: OrderedAction) -> None:
    if spend.action == "second-guess" and call.asks == LATE_MOVES:
        raise Refusal("The others have moved, and this is the late move.")
    if spend.action != "hail":
        spend_once(trial, ship, spend)
        return
    # The target need have no row filled yet, since the hail is rolled after this turn's fire.
    target = trial.get(Ship, spend.ship or 0)
    if not is_enemy(trial, ship, target.side) or target.battle != ship.battle or not target.active:
        raise Refusal(f"{target.name} is not an enemy that is still in this fight.")
    ActionCost(ship=ship.id, action="hail").pay(trial, ship.name, payer_for(trial, ship, spend))


def _check_uses(trial: Draft, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> None:
    """Those that act before fire go first, since they may rule the others out."""
    for use in sorted(order.uses, key=lambda use: DEVICES[use.word].moments[0] != "prepare"):
        device, context = DEVICES[use.word], context_for(trial, ship, order, use)
        try:
            if call.asks == LATE_MOVES and "after-move" not in device.moments:
                raise Refusal(f"It is too late in the turn for `{use.word}`.")
            device.check(context)
        except Refusal as refusal:
            raise Illegal(str(refusal), order.without(use)) from None
        if "prepare" in device.moments:
            device.work(context, "prepare")


def _check_jump(trial: Draft, ship: Ship, order: FullThrustOrder) -> None:
    if not order.jump:
        return
    ft_ship, position = trial.get(FullThrustShip, ship.id), trial.get(Position, ship.id)
    staying = order.replace(jump=False, intent=None)  # or breaking off would only order the jump again
    if not ft_ship.can_jump:
        raise Illegal(
            f"{ship.name} has no working FTL drive{', or not the power for it' * bool(ft_ship.design.power)}.",
            staying,
        )
    if position.orbit or position.surface or position.towed_by or ft_ship.alert is Alert.WHITE:
        raise Illegal(f"{ship.name} must be under way in open space to jump.", staying)
    if raised(ft_ship):
        raise Illegal(f"{ship.name} cannot jump while it is cloaked.", staying)
    if position.fired:
        raise Illegal(f"{ship.name} has fired this turn, so it cannot begin a jump.", staying)
    quiet = order.replace(move=None, volleys=(), rest=None)
    if order.volleys or order.rest == "fire at will" or order.move not in (None, HOLD):
        raise Illegal("A ship that begins a jump can neither fire nor use thrust.", quiet)


def _check_fire(trial: Draft, ship: Ship, order: FullThrustOrder) -> None:
    if not (order.volleys or order.rest == "fire at will"):
        return
    solver, silent = solver_for(trial, ship), order.replace(volleys=(), rest=None)
    if cause := why_no_fire(trial, ship) or (solver.ft_ship.active("paranoia") and "Paranoia picks its target"):
        raise Illegal(f"{ship.name} cannot be ordered to fire: {cause}.", silent)
    if solver.ft_ship.active("computer-down") and order.move not in (None, HOLD):
        raise Illegal(f"With its computer down, {ship.name} may fire or manoeuvre, but not both.", silent)
    shots: list[Shot] = []
    for n, volley in enumerate(order.volleys):
        try:
            shots += volley_shots(solver, volley, shots)
        except Refusal as refusal:
            looser = (volley.replace(weapons=()),) if volley.weapons else ()
            raise Illegal(
                str(refusal), order.replace(volleys=order.volleys[:n] + looser + order.volleys[n + 1 :])
            ) from None


def _check_move(trial: Draft, ship: Ship, order: FullThrustOrder) -> None:
    limits, move = move_limits(trial, ship), order.move or HOLD
    if event := event_in_control(trial.get(FullThrustShip, ship.id)):
        event = event.replace("-", " ").title()
        if move != HOLD or order.jump:
            raise Illegal(
                f"{event} has the helm of {ship.name} this turn.", order.replace(intent=None, move=None, jump=False)
            )
    elif cause := limits.why_not(move):
        raise Illegal(f"{ship.name} {cause}.", order.replace(intent=None, move=limits.nearest(move)))


def danger_to(view: View, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> str | None:
    """How the order would harm the ship or take it off the table, in the part of the turn that this call is for."""
    for device in (DEVICES[use.word] for use in order.uses if use.word in DEVICES):
        if device.danger:
            return device.danger
    if call.asks == FIRE or not is_on_the_table(view, ship):
        return None
    position, ft_ship = view.get(Position, ship.id), view.get(FullThrustShip, ship.id)
    moves_later = order.spending("second-guess") and call.asks != LATE_MOVES
    elsewhere = any(use.word in ("orbit", "arrive") for use in order.uses)
    if (
        position.surface
        or position.towed_by
        or position.jumps_on
        or event_in_control(ft_ship)
        or moves_later
        or elsewhere
    ):
        return None
    move = order.move or HOLD
    if (planet := body_named(view, ship, position.orbit)) and move.change <= 0:
        danger = why_no_landing(ft_ship, planet) if move.change else None
        return danger and f"it comes down on {planet.name}, and not safely: {danger}"
    path, after = position.fly(move.replace(change=max(move.change, -position.velocity)))
    meant = order.breaks_off or gets_away(view, ship, path[-1])
    leaves = None if meant or table_of_ship(view, ship).edges.hold(path[-1]) else "it leaves the table"
    crash = collision_warning(view, ship, path, after.velocity)
    return crash or meteor_warning(view, ship, path, after.velocity) or leaves
