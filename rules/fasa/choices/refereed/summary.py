"""A ship's order, and what will come of it, in plain words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.battle.maps.hexes import hex_count, shown
from rules.battle.officers.ordered import action_words
from rules.core.choices import damage_words, dotted
from rules.core.english import listed
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.arcs import SIDE_NAMES
from rules.fasa.fire.fire_control import DeclaredShot
from rules.fasa.movement import plot
from rules.fasa.movement.geometry import sight
from rules.fasa.order import ARC_WORDS, FasaFireOrder, FasaOrder, condition_shown, tags_shown
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.orders.preview import damage_foreseen, dangers, forecast_of, shots_foreseen
from rules.fasa.phases import ALLOCATION
from rules.fasa.power import allocation
from rules.fasa.power.state import Allocation, FlipOrder, PowerOrder

_STEPS = {
    plot.FORWARD: "forward",
    plot.ASTERN: "astern",
    plot.PORT: "port",
    plot.STARBOARD: "starboard",
    plot.WAIT: "wait",
}
_ONCE = {
    plot.HARD_PORT: "emergency port",
    plot.HARD_STARBOARD: "emergency starboard",
    plot.AHEAD: "straight on",
    plot.NEXT_PHASE: "next phase",
}


def _name(view: View, id: int) -> str:
    return view.get(Ship, id).name


def move_words(view: View, order: FasaOrder) -> str:
    if intent := order.intent:
        return intent.clause(_name(view, intent.ship) if intent.ship else None)
    runs = ((step, len(list(run))) for step, run in groupby(order.plot))
    words = (", ".join([_ONCE[step]] * n) if step in _ONCE else f"{_STEPS[step]} {n}" for step, n in runs)
    return ", ".join(words) or "stay still"


def power_words(power: PowerOrder) -> str:
    return power.preset + ", tuned" * (power != PowerOrder(preset=power.preset))


def system_words(system: str) -> str:
    return system.replace("-", " ")


def one_fire_order(forecast: TurnForecast, fire: FasaFireOrder) -> str:
    target = _name(forecast.view, fire.target) if fire.target else "will"
    parts = tags_shown(forecast.fasa_ship.design, fire.weapons), "at", target, condition_shown(fire)
    return " ".join(filter(None, parts)).replace(" first chance", ", first chance") + (
        f", aiming at {system_words(fire.aim)}" if fire.aim else ""
    )


def fire_words(forecast: TurnForecast) -> str:
    if not (fire := forecast.order.fire):
        return "hold fire" if forecast.order.hold_fire else "fire at will"
    rest = "; the rest hold" * (forecast.order.hold_fire and all(each.weapons for each in fire))
    return f"fire {'; '.join(one_fire_order(forecast, each) for each in fire)}{rest}"


def flip_words(view: View, flip: FlipOrder) -> str:
    to = _name(view, flip.ship) if flip.ship else f"shield {flip.side}" if flip.side else "the nearest enemy"
    split = f", split {flip.split[0]} {flip.split[1]} {flip.split[0]}" if flip.split else ""
    return "no flip" if flip.off else f"flip to {to}{split}"


def _before_shields(damage: float) -> str:
    """An enemy's shields are sealed, so no forecast can allow for them."""
    return f"{damage_words(damage)} before shields"


def summary_of(view: View, ship: Ship) -> str:
    forecast = forecast_of(view, ship)
    order, allocating = forecast.order, forecast.phases.phase == ALLOCATION
    cloaked = forecast.power_order.preset == "cloak" if allocating else forecast.fasa_ship.cloaked
    power, damage = power_words(forecast.power_order), sum(damage_foreseen(forecast).values())
    return dotted(
        move_words(view, order),
        power if allocating else f"{power} next turn" * bool(order.power),
        None if cloaked else fire_words(forecast) + f" ({_before_shields(damage)})" * bool(damage),
        f"scan {_name(view, order.scan.target)}" if order.scan else None,
        order.search and f"search {ARC_WORDS[order.search]}",
        flip_words(view, order.flip) if order.flip else None,
        order.repair and f"repair {system_words(order.repair)}",
        None if order.keep_pods is None else "keep pods" if order.keep_pods else "drop pods if need be",
        *dict.fromkeys(action_words(view, each) for each in order.actions),
    )


def next_plan(forecast: TurnForecast) -> Allocation:
    """The next allocation, as it will be carried out."""
    if forecast.phases.phase == ALLOCATION:
        return forecast.power.spent
    return allocation.trimmed(forecast.plan, forecast.planner.budget)


def shares_words(forecast: TurnForecast) -> str:
    return ", ".join(f"{name} {power}" for name, power in next_plan(forecast).shares.items() if power) or "no power"


def ending(forecast: TurnForecast) -> str:
    pose = forecast.poses[-1]
    if not (threat := forecast.threat):
        return f"ends at {shown(pose.at)}"
    where = f"where {_name(forecast.view, threat.id)} was" if threat.hidden else _name(forecast.view, threat.id)
    return f"ends {hex_count(sight(pose, threat.at).distance)} from {where}"


def _why_no_shot(forecast: TurnForecast) -> str:
    if forecast.power.spent.cloak:
        return "no fire while cloaked"
    if not forecast.power.charges:
        return "no weapon is armed"
    hunting = forecast.threat and forecast.threat.hidden
    return "no shot until sensors find the enemy" if hunting else "no shot if the enemy stays put"


def _phases(shots: Iterable[tuple[int, DeclaredShot]]) -> str:
    phases = sorted({phase for phase, _ in shots})
    return f"in phase{'s' * bool(phases[1:])} {listed(map(str, phases))}"


def prospects(forecast: TurnForecast) -> str:
    """Of its fire, if every enemy stays where it is."""
    if not (shots := list(shots_foreseen(forecast))):
        return _why_no_shot(forecast)
    damage = sum(each.shot.expected for _, each in shots if each.shot.effect != "edt")
    drain = sum(each.shot.expected for _, each in shots if each.shot.effect == "edt")
    amounts = [_before_shields(damage)] * bool(damage) + [f"a drain of {drain:.0f}"] * bool(drain)
    return f"{listed(amounts) or 'no damage'}, {_phases(shots)}"


def _situation(forecast: TurnForecast) -> Iterator[str]:
    shields, pose = forecast.last_shields, forecast.poses[-1]
    facing = sight(pose, forecast.threat.at).shields if forecast.threat else ()
    side = max(facing, key=lambda side: shields[side - 1], default=None)
    shield = f", facing it with its {SIDE_NAMES[side]} shield at {shields[side - 1]}" if side else ""
    yield f"It {ending(forecast)}{shield}."
    if forecast.phases.phase == ALLOCATION:
        yield f"Power {forecast.planner.budget}: {shares_words(forecast)}."
    elif any(forecast.points):
        yield f"Movement points left, by phase: {listed(map(str, forecast.points))}."
    else:
        yield "It has no movement points left this turn."
    if shots := list(shots_foreseen(forecast)):
        targets = dict.fromkeys(each.bearing.target.name for _, each in shots)
        yield f"It should fire on {listed(targets, most=3)} {_phases(shots)}."
    elif forecast.order.fire or not forecast.order.hold_fire:
        yield f"{_why_no_shot(forecast).capitalize()}."
    yield from (f"⚠ {danger[0].upper()}{danger[1:]}." for danger in dangers(forecast))


def situation_of(view: View, ship: Ship) -> str:
    return "\n".join(_situation(forecast_of(view, ship)))
