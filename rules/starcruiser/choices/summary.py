"""A ship's order, and where it leaves the ship, in plain words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rules.battle.maps.hexes import distance, hex_count, shown
from rules.battle.officers.ordered import action_words
from rules.battle.orders.calls import CallForOrders
from rules.core.choices import damage_words, dotted
from rules.core.english import count, listed
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.gunnery import guns_bearing
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.intents import FAR_SIDE, blip_number
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task, landing_on, move_limits, order_of
from rules.starcruiser.orders.preview import after_move, enemies_seen, laser_damage
from rules.starcruiser.records import (
    ACTIVE,
    PASSIVE,
    POWER,
    Blip,
    Guard,
    HexPosition,
    RemoteMission,
    blip_name,
    contacts_of,
)
from rules.starcruiser.sectors import run_shown
from rules.starcruiser.sensors.blips import need_to_identify
from rules.starcruiser.sensors.detection import ALWAYS_SEEN_WITHIN
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of
from rules.starcruiser.units import Unit

_STEPS = {"F": "ahead", "P": "port", "S": "starboard"}
_SYSTEMS = {POWER: "the power plant", ACTIVE: "the active sensor", PASSIVE: "the passive sensor"}


def system_name(tag: str) -> str:
    return _SYSTEMS.get(tag, tag.replace("Station", "station "))


def move_words(move: HexMove) -> str:
    return ", ".join(f"{_STEPS[step]} {len(list(run))}" for step, run in groupby(move.steps)) or "stay still"


def manoeuvre_words(view: View, ship: Ship, order: StarCruiserOrder) -> str:
    if carrier := view.find(Ship, landing_on(view, ship, order.intent)):
        return f"land on {carrier.name}"
    if (carrier := view.find(Ship, view.get(HexPosition, ship.id).aboard)) and not (order.move and order.move.speed):
        return f"stay aboard {carrier.name}"
    if intent := order.intent:
        if blip_number(intent.place or ""):
            return f"close on {intent.place}"
        name = view.get(Ship, intent.ship).name if intent.ship else None
        return "search ahead" if intent.place == FAR_SIDE else intent.clause(name)
    hold = move_limits(view, ship).hold
    return "hold course" if order.move in (None, hold) and hold.speed else move_words(order.move or hold)


def lit_words(lit: tuple[int, ...]) -> str:
    return f"light {run_shown(lit)}" if lit else "dark"


def guard_words(guard: Guard) -> str:
    against = "anything" if guard.against == "all" else guard.against
    return "no guard" if against == "off" else f"guard against {against} within {guard.reach}"


def mission_words(view: View, mission: RemoteMission) -> str:
    if mission.goal:
        return f"to {shown(mission.goal)}"
    reach = f", range {mission.reach}" * (mission.reach != 1)
    if mission.blip:
        return f"at {blip_name(mission.blip)}{reach}"
    return f"at {view.get(Ship, mission.target).name}{reach}" if mission.target else ""


def launch_words(view: View, launch: Launch) -> str:
    return f"launch {launch.count} {launch.type} {mission_words(view, launch.mission)}"


def task_words(view: View, task: Task) -> str:
    return f"{task.word} {task.tag} {mission_words(view, task.mission)}".strip()


def _others(view: View, ship: Ship, order: StarCruiserOrder) -> Iterator[str]:
    """A sensor that was left on is named too, since it gives the ship away."""
    yield from (launch_words(view, launch) for launch in order.launches)
    yield from (task_words(view, task) for task in order.tasks)
    if order.decoy:
        yield f"decoy to {shown(order.decoy)}"
    if order.launch_fighters:
        yield "launch fighters"
    lit = view.get(HexPosition, ship.id).lit if order.lit is None else order.lit
    if lit and order.lit_after == ():
        yield f"ping {run_shown(lit)}"
    elif lit or order.lit is not None or order.lit_after:
        yield lit_words(lit) + f", then {lit_words(order.lit_after or ())}" * bool(order.lit_after)
    if order.guard:
        yield guard_words(order.guard)
    if order.repair:
        yield f"repair {system_name(order.repair)}"
    yield from dict.fromkeys(action_words(view, each) for each in order.actions)


def _fire_words(view: View, call: CallForOrders, ship: Ship, order: StarCruiserOrder) -> str:
    if damage := laser_damage(view, call.battle, after_move(view, ship, order), order):
        targets = (view.get(Ship, id).name for id in sorted(damage, key=lambda id: -damage[id]))
        return f"fires on {listed(targets, most=2)}, {damage_words(sum(damage.values()))}"
    if order.volleys:
        return f"no shot at {view.get(Ship, order.volleys[0].target).name}"
    return "holds fire" if order.hold_fire else ""


def summary_of(view: View, call: CallForOrders, ship: Ship) -> str:
    order = order_of(view, ship)
    others = list(_others(view, ship, order))
    more = others if len(others) <= 2 else [others[0], f"{len(others) - 1} more orders"]
    return dotted(manoeuvre_words(view, ship, order), _fire_words(view, call, ship, order), *more)


def nearest_blip(view: View, battle: int, ship: Unit) -> Blip | None:
    blips = contacts_of(view, battle, ship.side).live_blips
    return min(blips, key=lambda blip: distance(ship.at, blip.at), default=None)


def chance_words(view: View, ship: Unit, lit: tuple[int, ...], blip: Blip) -> str:
    """Of identifying it, with the sensors set so."""
    die, powered = tables_of(view).die, POWER not in view.get(HexPosition, ship.key[0]).lost
    need = need_to_identify(die, replace(ship, lit=lit if powered else ()), blip.at)
    faces = die if distance(ship.at, blip.at) <= ALWAYS_SEEN_WITHIN else die + 1 - need
    return f"{faces / die:.0%} to identify" if faces > 0 else "too far to identify"


def situation_of(view: View, call: CallForOrders, ship: Ship) -> str:
    """Its target is the ship of its intent, or else of its fire, or else the nearest enemy."""
    order, guns = order_of(view, ship), view.get(StarCruiserShip, ship.id).design.gun
    firer, lost = after_move(view, ship, order), view.get(HexPosition, ship.id).lost
    seen = {enemy.key[0]: enemy for enemy in enemies_seen(view, call.battle, firer)}
    named = (order.intent and order.intent.ship, *(volley.target for volley in order.volleys), *seen)
    if target := next((seen[id] for id in named if id in seen), None):
        bearing = f", with {len(guns_bearing(view, firer, target))} of {count(len(guns), 'gun')} bearing"
        where = f"ends {hex_count(distance(firer.at, target.at))} from {target.name}" + bearing * bool(guns)
    elif blip := nearest_blip(view, call.battle, firer):
        lit = view.get(HexPosition, ship.id).lit if order.lit is None else order.lit
        where = dotted(
            f"ends {hex_count(distance(firer.at, blip.at))} from {blip.name}", chance_words(view, firer, lit, blip)
        )
    else:
        where = f"ends at {shown(firer.at)} · no enemy detected"
    out = f"{listed(map(system_name, lost), most=3)} out" if lost else None
    return dotted(f"speed {firer.speed} of {move_limits(view, ship).limits.max_speed}", where, out)
