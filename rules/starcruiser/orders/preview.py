"""What would come of an order, by what the ship's side knows. Enemies are taken to stay where they are seen."""

from dataclasses import replace

from rules.battle.battle import Battle, ships_in
from rules.battle.orders.calls import CallForOrders, Order
from rules.battle.orders.preview import MoveEnd, Preview
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.gunnery import expected_damage, guns_bearing
from rules.starcruiser.orders.checks import OrderChecks
from rules.starcruiser.orders.model import StarCruiserOrder, move_end
from rules.starcruiser.records import HexPosition, contacts_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of
from rules.starcruiser.units import Unit, contact_unit, ship_unit


def require_known(view: View, ship: Ship) -> None:
    if view.find(HexPosition, ship.id) is None:
        raise Refusal(f"Only its own side knows where {ship.name} is.")


def after_move(view: View, ship: Ship, order: StarCruiserOrder) -> Unit:
    at, course, speed = move_end(view, ship, order)
    return replace(ship_unit(view, ship.id), at=at, course=course, speed=speed)


def enemies_seen(view: View, battle: int, firer: Unit) -> list[Unit]:
    """The ships that are detected now, nearest first."""
    contacts = (each for each in contacts_of(view, battle, firer.side).contacts if each.ship and not each.lost_on)
    seen = (contact_unit(view, each) for each in contacts if view.get(Ship, each.ship or 0).active)
    return sorted(seen, key=lambda enemy: (firer.range_to(enemy), enemy.at))


def laser_damage(view: View, battle: int, firer: Unit, order: StarCruiserOrder) -> dict[int, float]:
    """By target. Each gun fires once, in the order in which the referee takes them."""
    if view.get(HexPosition, firer.key[0]).aboard and not firer.speed:
        return {}
    enemies = {enemy.key[0]: enemy for enemy in enemies_seen(view, battle, firer)}
    volleys = [(volley.target, volley.guns) for volley in sorted(order.volleys, key=lambda volley: not volley.guns)]
    volleys += [(id, ()) for id in enemies] if order.fires_at_will else []
    damage: dict[int, float] = {}
    fired: set[str] = set()
    for id, guns in volleys:
        bearing = guns_bearing(view, firer, enemies[id]) if id in enemies else []
        if lasers := [laser for laser in bearing if laser.tag not in fired and (laser.tag in guns or not guns)]:
            fired.update(laser.tag for laser in lasers)
            total = damage.get(id, 0) + expected_damage(tables_of(view), firer, enemies[id], lasers)
            damage[id] = min(total, view.get(StarCruiserShip, id).hull_left)
    return damage


def missed_targets(view: View, battle: int, ship: Ship, order: StarCruiserOrder) -> list[str]:
    """A warning, if its guns would stay silent because none bears on the detected ships that it is to fire at."""
    firer = after_move(view, ship, order)
    seen = {enemy.key[0]: enemy for enemy in enemies_seen(view, battle, firer)}
    if order.fires_at_will or not order.volleys or any(volley.target not in seen for volley in order.volleys):
        return []
    for volley in order.volleys:
        if any(laser.tag in volley.guns or not volley.guns for laser in guns_bearing(view, firer, seen[volley.target])):
            return []
    targets = dict.fromkeys(seen[volley.target].name for volley in order.volleys)
    return [f"it will have no shot at {listed(targets, 'or')} after its move"]


def preview(view: View, call: CallForOrders, ship: Ship, order: Order) -> Preview:
    require_known(view, ship)
    present = [each for each in ships_in(view, view.get(Battle, call.battle)) if each.active]
    try:
        checked = OrderChecks(view, ship, present).checked(order)
    except Refusal as refusal:
        return Preview(illegal=str(refusal))
    firer = after_move(view, ship, checked)
    end = MoveEnd(firer.at, firer.course, firer.speed)
    return Preview(end=end, damage=laser_damage(view, call.battle, firer, checked))
