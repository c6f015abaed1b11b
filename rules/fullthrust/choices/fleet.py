"""Orders for a whole fleet at one tap. A ship that cannot follow one keeps the order that it has."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.battle.orders.fleet_choice import fleet_choice
from rules.battle.orders.intents import Intent
from rules.core.choices import Choice, Item, Menu, damage_words
from rules.core.english import count
from rules.core.ships import Ship
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.fire import all_at, expected, may_fire
from rules.fullthrust.choices.manoeuvre import Steering, intent_items, steering, stopping
from rules.fullthrust.choices.summary import manoeuvre_words
from rules.fullthrust.order import FullThrustOrder, order_of
from rules.fullthrust.phases import FIRES
from rules.fullthrust.table.movement import HOLD


def fleet_menus(choosers: Sequence[Chooser]) -> list[Menu]:
    fleet = [chooser for chooser in choosers if chooser.takes_orders]
    if not fleet:
        return []
    now = {manoeuvre_words(each.view, each.ship, order_of(each.view, each.ship)) for each in fleet}
    menus = [Menu("Fleet manoeuvre", lambda: _manoeuvres(fleet), now.pop() if len(now) == 1 else "")]
    if fleet[0].call.asks in FIRES:
        menus.append(Menu("Fleet fire", lambda: _fire(fleet), _fire_now(fleet)))
    return menus


def _for_all(
    fleet: Sequence[Chooser], label: str, order_for: Callable[[Chooser], FullThrustOrder | None], detail: str = ""
) -> Iterator[Choice]:
    return fleet_choice(fleet, f"All {label}", order_for, detail)


def _manoeuvres(fleet: Sequence[Chooser]) -> Iterator[Item]:
    def offer(label: str, intent: Intent, detail: str) -> Iterator[Choice]:
        return _for_all(fleet, label[0].lower() + label[1:], lambda each: steering(each, intent), detail)

    yield from intent_items(Steering(fleet, offer))
    yield from _for_all(fleet, "hold course", lambda each: each.legal(each.unsteered.replace(move=HOLD)))
    yield from _for_all(fleet, "stop", stopping, "brake as hard as they can")
    yield from _for_all(fleet, "jump to FTL", _jumping, "no fire or thrust; dangerous close to other ships")


def _jumping(chooser: Chooser) -> FullThrustOrder | None:
    order = chooser.unsteered.replace(jump=True, volleys=(), rest=None)
    return None if chooser.position.jumps_on else chooser.legal(order)


def _fire_now(fleet: Sequence[Chooser]) -> str:
    orders = [order_of(each.view, each.ship) for each in fleet]
    targets = {volley.target for order in orders for volley in order.volleys}
    if targets:
        return f"at {fleet[0].view.get(Ship, targets.pop()).name}" if len(targets) == 1 else ""
    at_will = {order.fires_at_will for order in orders}
    return "" if len(at_will) > 1 else "at will" if at_will.pop() else "hold fire"


def _fire(fleet: Sequence[Chooser]) -> Iterator[Choice]:
    """Ships with no shot at the fleet's target fire at will."""
    at_will = {each.ship.id: each.order.replace(volleys=(), rest=None) for each in fleet}
    aimed = {each.ship.id: all_at(each) for each in fleet if may_fire(each)}
    damage: dict[int, list[float]] = {}
    for targets in aimed.values():
        for id, (_, shots) in targets.items():
            damage.setdefault(id, []).append(expected(shots))

    def at(id: int, each: Chooser) -> FullThrustOrder:
        targets = aimed.get(each.ship.id, {})
        return targets[id][0] if id in targets else at_will[each.ship.id]

    for id in sorted(damage, key=lambda id: -sum(damage[id])):
        detail = f"{damage_words(sum(damage[id]))} from {count(len(damage[id]), 'ship')}"
        yield from _for_all(fleet, f"fire at {fleet[0].view.get(Ship, id).name}", partial(at, id), detail)
    detail = "each takes its best shots" if damage else "nothing to fire at yet"
    yield from _for_all(fleet, "fire at will", lambda each: at_will[each.ship.id], detail)
    yield from _for_all(fleet, "hold fire", lambda each: at_will[each.ship.id].replace(rest="hold fire"))
