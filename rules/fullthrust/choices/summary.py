"""A ship's order, and where it leaves the ship, in plain words."""

from collections.abc import Iterator, Mapping
from math import dist

from rules.battle.battle import Battle
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.preview import MoveEnd, trial_for
from rules.battle.teams import is_enemy
from rules.core.choices import damage_words, dotted
from rules.core.english import count, listed
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.choices.chooser import MANOEUVRES
from rules.fullthrust.fire.solutions import solver_for
from rules.fullthrust.order import DeviceOrder, FullThrustOrder, OrderedAction, order_of
from rules.fullthrust.orders.preview import damage_of, move_end, preview_of
from rules.fullthrust.phases import FIRES, LATE_MOVES
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position, is_on_the_table, on_the_table
from rules.fullthrust.table.restrictions import event_in_control, move_limits
from rules.officers.officer import Officer

THRUST_WORDS = {
    "MD": "burn",
    "TP": "rotate port",
    "TS": "rotate starboard",
    "PP": "push port",
    "PS": "push starboard",
    "PR": "push astern",
}


def _name(view: View, id: int | None) -> str | None:
    named = view.find(Ship, id) or view.find(Officer, id)
    return named.name if named else None


def move_words(move: Move) -> str:
    turn = " then ".join(f"{'starboard' if n > 0 else 'port'} {abs(n)}" for n in (move.turn, move.second) if n)
    steps = (f"{THRUST_WORDS[step.word]} {step.size}" for step in move.steps)
    change = f"{'faster' if move.change > 0 else 'slower'} by {abs(move.change)}" * bool(move.change)
    return ", ".join(filter(None, (turn, change, *steps, "roll" * move.roll))) or "hold course"


def use_words(view: View, use: DeviceOrder) -> str:
    tags = f"with {listed(use.tags, most=3)}" if use.tags else None
    aims = f"aiming at {listed(use.systems, most=3)}" if use.systems else None
    return " ".join(filter(None, (use.word, _name(view, use.ship), use.text, tags, aims)))


def spend_words(view: View, spend: OrderedAction) -> str:
    target = spend.battery or _name(view, spend.ship or spend.patient)
    return " ".join(filter(None, (spend.action.replace("-", " "), target, f"×{spend.times}" * (spend.times > 1))))


def manoeuvre_words(view: View, ship: Ship, order: FullThrustOrder) -> str:
    position, move = view.get(Position, ship.id), order.move or HOLD
    if event := event_in_control(view.get(FullThrustShip, ship.id)):
        return f"{event.replace('-', ' ')} has the helm"
    if position.jumps_on:
        return "jumps to FTL"
    if order.intent:
        rams = "".join(f", {use_words(view, use)}" for use in order.uses if use.word == "ram")
        return order.intent.clause(_name(view, order.intent.ship)) + " by FTL" * order.jump + rams
    if use := next((use for use in order.uses if use.word in MANOEUVRES), None):
        return use_words(view, use)
    if order.jump or position.surface or position.towed_by:
        return "jump to FTL" if order.jump else f"stay on {position.surface}" if position.surface else "in tow"
    if position.orbit:
        return f"{'land on' if move.change < 0 else 'leave' if move.change else 'orbit'} {position.orbit}"
    return move_words(move) if position.velocity or move != HOLD else "stay still"


def fire_words(view: View, order: FullThrustOrder, damage: Mapping[int, float]) -> str:
    if not damage:
        return "holds fire" if order.rest == "hold fire" else "no shot"
    targets = (view.get(Ship, id).name for id in sorted(damage, key=lambda id: -damage[id]))
    return f"fires on {listed(targets, most=2)}, {damage_words(sum(damage.values()))}"


def other_words(view: View, order: FullThrustOrder) -> Iterator[str]:
    yield from (use_words(view, use) for use in order.uses if use.word not in MANOEUVRES)
    yield from (spend_words(view, spend) for spend in order.spends)
    yield from (f"play {played.card}" for played in order.cards)
    yield from (f"repair {job}" for job in order.repairs)


def summary_of(view: View, call: CallForOrders, ship: Ship) -> str:
    if not is_on_the_table(view, ship):
        return "off the table"
    if ship.id not in call.ships:
        return "has moved"
    order = order_of(view, ship)
    fire = fire_words(view, order, damage_of(view, call, ship, order)) if call.asks in FIRES else None
    others = list(other_words(view, order))
    more = others if len(others) <= 2 else [others[0], f"{len(others) - 1} more orders"]
    return dotted(manoeuvre_words(view, ship, order), fire, *more)


def situation_of(view: View, call: CallForOrders, ship: Ship) -> str:
    """Its target is the ship of its intent, or else of its fire, or else the nearest enemy."""
    if not is_on_the_table(view, ship):
        return ""
    order = order_of(view, ship)
    end = preview_of(view, call, ship, order).end if order.prepares else move_end(view, ship, order)
    helm = move_limits(view, ship)
    thrust = f"thrust {helm.thrust}" + f", thrusters {helm.turn_limit}" * view.get(Position, ship.id).vector
    if end is None:
        return thrust
    seen = {other.id: other for other in on_the_table(view, view.get(Battle, call.battle))}
    enemies = (other for other in seen.values() if is_enemy(view, ship, other.side))
    nearest = min(enemies, key=lambda other: dist(end.at, view.get(Position, other.id).at), default=None)
    named = (order.intent and order.intent.ship, *(volley.target for volley in order.volleys))
    target = next((seen[id] for id in named if id in seen), nearest)
    rolled = view.get(Position, ship.id).rolled != (order.move or HOLD).roll
    ending = _ending(view, call, ship, end, rolled, target) if target else None
    return dotted(thrust, f"speed {end.velocity}", "upside down" * rolled, ending)


def _ending(view: View, call: CallForOrders, ship: Ship, end: MoveEnd, rolled: bool, target: Ship) -> str:
    """If the target holds its course."""
    trial, there = trial_for(view, call, ship), view.get(Position, target.id)
    trial.put(view.get(Position, ship.id).replace(at=end.at, facing=end.facing, rolled=rolled))
    trial.update(there, at=there.at if call.asks == LATE_MOVES else holding_on(view, there))
    solver = solver_for(trial, ship)
    where = f"ends {solver.distance(target):.0f} MU from {target.name}"
    if not is_enemy(view, ship, target.side) or not solver.batteries:
        return where
    bearing = 0 if solver.why_unseen(target) else len(solver.shots(target))
    return f"{where}, with {bearing} of {count(len(solver.batteries), 'gun')} bearing"
