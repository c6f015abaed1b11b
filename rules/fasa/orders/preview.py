"""What would come of an order, by what the ship's side knows."""

from collections.abc import Iterator

from rules.battle.orders.calls import Order
from rules.battle.orders.preview import MoveEnd, Preview
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.fire.fire_control import DeclaredShot, FireControl
from rules.fasa.movement import stress
from rules.fasa.movement.plot import has_emergency
from rules.fasa.order import order_of
from rules.fasa.orders.checks import checked
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import ALLOCATION
from rules.fasa.power.allocation import spreads_declared
from rules.fasa.power.state import Power


def require_own(view: View, ship: Ship) -> None:
    if view.find(Power, ship.id) is None:
        raise Refusal(f"Only its own side knows the power of {ship.name}.")


def forecast_of(view: View, ship: Ship) -> TurnForecast:
    """Of its order as it stands."""
    return TurnForecast(view, ship, order_of(view, ship))


def shots_foreseen(forecast: TurnForecast) -> Iterator[tuple[int, DeclaredShot]]:
    """Each with its phase. A shield that an order waits for is taken to fall."""
    view, phases, power, fasa_ship = forecast.view, forecast.phases, forecast.power, forecast.fasa_ship
    if phases.phase == ALLOCATION:
        fasa_ship = fasa_ship.replace(declared=spreads_declared(view.options, fasa_ship, power))
    for n, leg in enumerate(forecast.legs):
        moment = phases.replace(phase=phases.phase + n + 1, pending=(), done=())
        control = FireControl(
            view,
            forecast.ship,
            fasa_ship,
            forecast.order,
            moment,
            forecast.poses[n:],
            is_down=lambda target, sides: True,
            penalty=stress.TO_HIT * has_emergency(leg),
            enemies_move=False,
        )
        power, shots = control.declare(power)
        yield from ((moment.phase, shot) for shot in shots)


def damage_foreseen(forecast: TurnForecast) -> dict[int, float]:
    """By target, before its shields. An EDT's drain is not damage."""
    damage: dict[int, float] = {}
    for _, declared in shots_foreseen(forecast):
        if declared.shot.effect != "edt":
            damage[declared.bearing.target.id] = damage.get(declared.bearing.target.id, 0) + declared.shot.expected
    return damage


def dangers(forecast: TurnForecast) -> list[str]:
    """Stress that would break the ship up, and fire orders that a cloak makes void."""
    found = []
    if changes := sum(map(has_emergency, forecast.legs)):
        _, superstructure = stress.stress_of(forecast.view, forecast.fasa_ship, forecast.speed)
        if changes * superstructure >= forecast.fasa_ship.superstructure:
            found.append("the stress of its emergency heading change will destroy it")
    targets = dict.fromkeys(forecast.view.get(Ship, fire.target).name for fire in forecast.order.fire if fire.target)
    if targets and forecast.power.spent.cloak:
        found.append(f"it will be cloaked, so cannot fire at {listed(targets, 'or')}")
    return found


def preview(view: View, ship: Ship, order: Order) -> Preview:
    require_own(view, ship)
    try:
        forecast = checked(view, ship, order)
    except Refusal as refusal:
        return Preview(illegal=str(refusal))
    end = MoveEnd(*forecast.poses[-1], forecast.speed)
    return Preview(warnings=tuple(dangers(forecast)), end=end, damage=damage_foreseen(forecast))
