"""Fire, for one ship or a fleet: targets for the lasers, and missiles."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core.choices import Choice, Item, Menu, damage_words, dotted, submenu
from rules.core.english import count, listed
from rules.core.ships import Ship
from rules.starcruiser.choices.chooser import HexChooser, offer_to_all
from rules.starcruiser.choices.flights import fleet_launches, quick_launches
from rules.starcruiser.combat.gunnery import expected_damage, guns_bearing
from rules.starcruiser.orders.model import LaserOrder, StarCruiserOrder
from rules.starcruiser.orders.preview import laser_damage
from rules.starcruiser.sectors import run_of, run_shown
from rules.starcruiser.tables import tables_of
from rules.starcruiser.units import Unit

NEAREST = 8
"""How many targets are in the first menu."""


def _cleared(order: StarCruiserOrder) -> StarCruiserOrder:
    return order.replace(volleys=(), hold_fire=False, at_will=False)


def _damage(chooser: HexChooser, enemy: Unit, only: str | None = None) -> float | None:
    """From the end of its move. None if no gun bears."""
    lasers = [laser for laser in guns_bearing(chooser.view, chooser.firer, enemy) if only in (None, laser.tag)]
    return expected_damage(tables_of(chooser.view), chooser.firer, enemy, lasers) if lasers else None


def _prospects(chooser: HexChooser, enemy: Unit, only: str | None = None) -> str:
    damage = _damage(chooser, enemy, only)
    return dotted(
        f"range {chooser.firer.range_to(enemy)}", "no shot after this move" if damage is None else damage_words(damage)
    )


def fire_now(ships: Sequence[HexChooser]) -> str:
    armed = [each.order for each in ships if each.design.gun]
    ids = dict.fromkeys(volley.target for order in armed for volley in order.volleys)
    at_will = {order.fires_at_will for order in armed}
    if ids:
        lasers = f"at {listed((ship.name for ship in ships[0].view.each(Ship, ids)), most=2)}"
    else:
        lasers = "" if len(at_will) != 1 else "at will" if at_will.pop() else "hold fire"
    launched = sum(launch.count for each in ships for launch in each.order.launches)
    return dotted(lasers, f"launch {launched}" * bool(launched))


def fire_menu(chooser: HexChooser) -> Menu:
    return Menu("Fire", partial(_items, chooser), fire_now([chooser]))


def _items(chooser: HexChooser) -> Iterator[Item]:
    """Missiles come first while no laser can reach."""
    if not chooser.design.gun:
        yield from quick_launches(chooser)
        return
    cleared, targets = _cleared(chooser.order), chooser.targets
    damage = sum(laser_damage(chooser.view, chooser.call.battle, chooser.firer, cleared).values())
    if not damage:
        yield from quick_launches(chooser)
    detail = dotted("nearest first", damage_words(damage)) if damage else "at whatever comes in range"
    yield from chooser.offer("Fire at will", cleared, detail)
    yield from _targets(chooser, targets[:NEAREST])
    yield from submenu("Fire at another", partial(_targets, chooser, targets[NEAREST:]))
    if damage:
        yield from quick_launches(chooser)
    if targets and len(chooser.design.gun) > 1:
        yield Menu("Gun by gun", partial(_guns, chooser), "a target for each", stays_open=True)
    yield from chooser.offer("Hold fire", cleared.replace(hold_fire=True), "firing gives it away")


def _targets(chooser: HexChooser, enemies: Sequence[Unit]) -> Iterator[Choice]:
    for enemy in enemies:
        order = _cleared(chooser.order).replace(volleys=(LaserOrder(target=enemy.key[0]),))
        yield from chooser.offer(f"Fire at {enemy.name}", order, _prospects(chooser, enemy))


def _guns(chooser: HexChooser) -> Iterator[Item]:
    order, position = chooser.order, chooser.position
    aimed = {tag: chooser.view.get(Ship, volley.target).name for volley in order.volleys for tag in volley.guns}
    for tag, gun in chooser.design.guns.items():
        state = "knocked out" if tag in position.lost else "has fired" if tag in position.fired else None
        unbroken = gun.sectors == run_of(gun.sectors[0], gun.sectors[-1])
        sectors = run_shown(gun.sectors) if unbroken else " ".join(map(str, gun.sectors))
        now = f"at {aimed[tag]}" if tag in aimed else None
        detail = dotted(now, state, f"damage {gun.damage}", f"sectors {sectors}")
        yield from submenu(f"Gun {tag}", partial(_gun, chooser, tag), detail)
    if order.volleys:
        yield from chooser.offer("Other guns fire at will", order.replace(at_will=True, hold_fire=False))
        yield from chooser.offer("Other guns hold fire", order.replace(at_will=False))


def _gun(chooser: HexChooser, tag: str) -> Iterator[Choice]:
    order = chooser.order
    for enemy in chooser.targets:
        aimed = order.aimed(LaserOrder(target=enemy.key[0], guns=(tag,)), chooser.design.guns)
        yield from chooser.offer(f"{tag} at {enemy.name}", aimed, _prospects(chooser, enemy, tag))
    if any(tag in volley.guns for volley in order.volleys):
        others = (volley for volley in order.volleys if volley.guns != (tag,))
        left = tuple(volley.replace(guns=tuple(each for each in volley.guns if each != tag)) for volley in others)
        yield from chooser.offer(f"{tag} with the other guns", order.replace(volleys=left))


def fleet_fire_choices(fleet: Sequence[HexChooser]) -> Iterator[Item]:
    """Guns with no shot at the fleet's target fire at will."""

    def armed(each: HexChooser, **fire: object) -> StarCruiserOrder | None:
        return _cleared(each.order).replace(**fire) if each.design.gun else None

    shots = {
        enemy.key[0]: [damage for each in fleet if (damage := _damage(each, enemy)) is not None]
        for enemy in fleet[0].targets
    }
    for id in sorted((id for id in shots if shots[id]), key=lambda id: -sum(shots[id])):
        at = partial(armed, volleys=(LaserOrder(target=id),), at_will=True)
        detail = f"{damage_words(sum(shots[id]))} from {count(len(shots[id]), 'ship')}"
        yield from offer_to_all(fleet, f"All fire at {fleet[0].view.get(Ship, id).name}", at, detail)
    yield from fleet_launches(fleet)
    detail = "each at the nearest" if any(shots.values()) else "at whatever comes in range"
    yield from offer_to_all(fleet, "All fire at will", armed, detail)
    yield from offer_to_all(fleet, "All hold fire", partial(armed, hold_fire=True), "firing gives a ship away")
