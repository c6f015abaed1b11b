"""The Fire menu: a target for all the ship's lasers."""

from collections.abc import Iterator

from rules.battle.orders.calls import CallForOrders
from rules.battle.referee import OrdersToCommand
from rules.core.choices import Choice, Menu
from rules.core.english import listed
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.gunnery import expected_damage, guns_bearing
from rules.starcruiser.orders.model import LaserOrder, order_of
from rules.starcruiser.orders.preview import after_move, enemies_seen
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of
from rules.starcruiser.units import Unit


def _prospects(view: View, firer: Unit, enemy: Unit) -> str:
    lasers, apart = guns_bearing(view, firer, enemy), f"Range {firer.range_to(enemy)}"
    if not lasers:
        return f"{apart}; no gun bears"
    damage = expected_damage(tables_of(view), firer, enemy, lasers)
    return f"{apart}; {listed((laser.tag for laser in lasers), most=4)}; about {damage:.1f} damage"


def fire_menus(view: View, call: CallForOrders, ship: Ship, set_orders: OrdersToCommand) -> list[Menu]:
    """None for a ship without guns."""
    order = order_of(view, ship)
    cleared = order.replace(volleys=(), hold_fire=False, at_will=False)

    def items() -> Iterator[Choice]:
        firer = after_move(view, ship, order)
        for enemy in enemies_seen(view, call.battle, firer):
            aimed = cleared.replace(volleys=(LaserOrder(target=enemy.key[0]),))
            command, chosen = set_orders({ship.id: aimed}), aimed.volleys == order.volleys
            yield Choice(f"Fire at {enemy.name}", command, _prospects(view, firer, enemy), chosen)
        at_will, held = order.fires_at_will and not order.volleys, order.hold_fire and not order.volleys
        yield Choice("Fire at will", set_orders({ship.id: cleared}), "At the nearest that it can see", at_will)
        yield Choice("Hold fire", set_orders({ship.id: cleared.replace(hold_fire=True)}), "Firing reveals it", held)

    targets = listed(dict.fromkeys(view.get(Ship, volley.target).name for volley in order.volleys), most=2)
    detail = f"At {targets}" if targets else "At will" if order.fires_at_will else "Held"
    return [Menu("Fire", items, detail)] if view.get(StarCruiserShip, ship.id).design.guns else []
