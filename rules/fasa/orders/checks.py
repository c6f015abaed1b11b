"""Whether a ship can be given an order."""

from rules.battle.orders.calls import Order
from rules.battle.orders.intents import FURTHEST
from rules.battle.teams import is_enemy
from rules.core.english import count, listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.arcs import SIDES, require_side
from rules.fasa.damage_control import repairs_open
from rules.fasa.fire import called_shots
from rules.fasa.house_rules import has_pods, require_kinshaya_shields
from rules.fasa.movement.helm import waypoint_for
from rules.fasa.movement.plot import ASTERN, MOST_STEPS, STEPS, has_emergency, in_phases
from rules.fasa.movement.stress import stress_of
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.order import FasaFireOrder, FasaOrder
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import ALLOCATION, PHASES
from rules.fasa.power import allocation
from rules.fasa.power.commands import arming, checked_movement, with_shields
from rules.fasa.power.state import Allocation, FlipOrder, Power, PowerOrder
from rules.fasa.sensors import questions
from rules.fasa.ship import FasaShip

MOST_FIRE_ORDERS = 60


def checked(view: View, ship: Ship, order: Order) -> TurnForecast:
    """The forecast of a legal order, or a refusal. `view` is that of the ship's side."""
    if not isinstance(order, FasaOrder):
        raise Refusal(f"{ship.name} is a FASA ship, and that order is for another game.")
    check_parts(view, ship, order)
    forecast = TurnForecast(view, ship, order)
    if order.power:
        _require_within_budget(forecast)
    if order.plot:
        _require_flyable(forecast)
    return forecast


def check_parts(view: View, ship: Ship, order: FasaOrder, was: FasaOrder | None = None) -> None:
    """Each part that differs from `was`, by itself."""
    was, fasa_ship = was or FasaOrder(), view.get(FasaShip, ship.id)
    if order.intent and order.plot:
        raise Refusal("It takes a plot or an intent, and that is both.")
    if order.intent and order.intent != was.intent:
        waypoint_for(view, ship, order.intent)
    if len(order.plot) > MOST_STEPS or not set(order.plot) <= set(STEPS):
        raise Refusal("That is not a plot.")
    if order.power and order.power != was.power:
        _check_power(view, ship, fasa_ship, order.power)
    if len(order.fire) > MOST_FIRE_ORDERS:
        raise Refusal(f"A ship takes {MOST_FIRE_ORDERS} fire orders at most.")
    for fire in (fire for fire in order.fire if fire not in was.fire):
        _check_fire(view, ship, fasa_ship, fire)
    if order.scan and order.scan != was.scan:
        target = _enemy(view, ship, order.scan.target)
        if order.scan.question not in questions(view.get(FasaShip, target.id)):
            raise Refusal(f"Sensors cannot ask that of {target.name}.")
    if order.flip and order.flip != was.flip:
        _check_flip(view, ship, fasa_ship, order.flip)
    if order.repair and order.repair not in repairs_open(fasa_ship):
        raise Refusal(f"{ship.name} has no damage to its {order.repair} that can be repaired.")
    OFFICERS.check(view, ship, order)
    if order.keep_pods is not None and not has_pods(view.options, fasa_ship):
        raise Refusal(f"{ship.name} has no pods.")


def _check_flip(view: View, ship: Ship, fasa_ship: FasaShip, flip: FlipOrder) -> None:
    require_kinshaya_shields(view.options, ship, fasa_ship.design)
    if flip.side is not None:
        require_side(flip.side)
    if flip.split and (flip.split[0] < 1 or flip.split[1] < 0):
        raise Refusal("A split gives each flank 1 point or more.")
    if flip.ship is not None:
        _enemy(view, ship, flip.ship)


def _enemy(view: View, ship: Ship, id: int) -> Ship:
    target = view.find(Ship, id)
    if target is None or target.battle != ship.battle or not is_enemy(view, ship, target.side):
        raise Refusal(f"{target.name if target else 'That ship'} is not an enemy of {ship.name} in this battle.")
    if not target.active:
        raise Refusal(f"{target.name} is out of the fight: {target.state}.")
    return target


def _require_weapons(ship: Ship, fasa_ship: FasaShip, tags: list[str]) -> None:
    if unknown := set(tags) - {mount.tag for mount in fasa_ship.design.mounts}:
        raise Refusal(f"{ship.name} has no weapon {min(unknown)}.")
    if len(set(tags)) < len(tags):
        raise Refusal("That names a weapon twice.")


def _check_power(view: View, ship: Ship, fasa_ship: FasaShip, power: PowerOrder) -> None:
    if power.preset == "cloak" and not fasa_ship.design.cloak:
        raise Refusal(f"{ship.name} has no cloak.")
    if power.movement is not None:
        checked_movement(ship, fasa_ship, power.movement)
    if power.shields is not None:
        if min(power.shields) < 0:
            raise Refusal("A shield takes 0 power or more.")
        if with_shields(view.options, ship, fasa_ship, Allocation(), power.shields).primary != power.primary:
            raise Refusal(f"Those shields of {ship.name} have another primary.")
    _require_weapons(ship, fasa_ship, [each.tag for each in power.weapons or ()])
    for each in power.weapons or ():
        if (
            not each.power
            or arming(view.options, fasa_ship, fasa_ship.design.mount(each.tag), each.power, each.mode) != each
        ):
            raise Refusal(f"{each.tag} cannot be armed with {each.power} for each shot.")


def _check_fire(view: View, ship: Ship, fasa_ship: FasaShip, fire: FasaFireOrder) -> None:
    _require_weapons(ship, fasa_ship, list(fire.weapons))
    target = None if fire.target is None else _enemy(view, ship, fire.target)
    if fire.when == "within" and not 1 <= (fire.number or 0) <= FURTHEST:
        raise Refusal(f"A range is 1 to {FURTHEST} hexes.")
    if fire.when == "phase" and not 1 <= (fire.number or 0) <= PHASES:
        raise Refusal(f"A turn has phases 1 to {PHASES}.")
    if fire.when == "shield-down" and fire.number is not None:
        require_side(fire.number)
    if fire.aim:
        called_shots.require_called_shots(view, ship, fasa_ship)
        if target is None:
            raise Refusal("Name the ship whose system is aimed at.")
        called_shots.aim_through_any_side(view, target, fire.aim, SIDES)


def _require_within_budget(forecast: TurnForecast) -> None:
    """Figures that damage has left too high may stay so, on their way down."""
    planner, ship = forecast.planner, forecast.ship
    if (over := planner.fixed.cost - planner.budget) <= 0:
        return
    standing = forecast.view.get(Power, ship.id).ordered.figures(forecast.fasa_ship.design.cloak)
    if planner.fixed.cost > standing.cost:
        raise Refusal(
            f"{ship.name} would use {planner.fixed.cost} of its {planner.budget} power "
            f"({allocation.shares_shown(planner.fixed)}), which is {over} too much."
        )


def _require_flyable(forecast: TurnForecast) -> None:
    ship, plot, points = forecast.ship, forecast.order.plot, forecast.points
    if not forecast.fasa_ship.can_manoeuvre:
        raise Refusal(f"The manoeuvre grid of {ship.name} is out, so it cannot move.")
    if has_emergency(plot):
        stress_of(forecast.view, forecast.fasa_ship, forecast.speed)
    if not in_phases(plot, points)[1]:
        free = forecast.phases.phase == ALLOCATION and forecast.power_order.movement is None
        once = " A phase allows one step astern and one emergency change." * (ASTERN in plot or has_emergency(plot))
        raise Refusal(
            f"{ship.name} has {'at most ' * free}{count(sum(points), 'movement point')} "
            f"({listed(map(str, points))} by phase), which will not fly that plot.{once}"
        )
