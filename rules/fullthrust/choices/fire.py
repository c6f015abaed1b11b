"""Fire: at will, at one target, weapon by weapon, or not at all; and the weapons that are devices."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from rules.battle.teams import is_enemy
from rules.core.choices import Choice, Item, Menu, damage_words, dotted, submenu
from rules.core.english import count, listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.choices.chooser import Chooser, in_sight_of
from rules.fullthrust.choices.devices import device_items
from rules.fullthrust.devices import ALL
from rules.fullthrust.fire.allocation import volley_shots
from rules.fullthrust.fire.shared_power import within_its_power
from rules.fullthrust.fire.solutions import Battery, FireSolver, Shot, solver_for
from rules.fullthrust.order import FireOrder, FullThrustOrder
from rules.fullthrust.orders.preview import as_it_bears_on_fire, damage_of
from rules.fullthrust.ship import FullThrustShip


def fire_menu(chooser: Chooser) -> Menu:
    order = chooser.order
    targets = dict.fromkeys(ship.name for ship in chooser.view.each(Ship, (volley.target for volley in order.volleys)))
    now = f"at {listed(targets, most=3)}" if targets else "at will" if order.fires_at_will else "hold fire"
    return Menu("Fire", lambda: _choices(chooser), now)


def may_fire(chooser: Chooser) -> bool:
    allowed = chooser.legal(
        as_it_bears_on_fire(chooser.ft_ship, chooser.order).replace(volleys=(), rest="fire at will")
    )
    return allowed is not None and not allowed.jump and not chooser.solver.position.arriving


def _choices(chooser: Chooser) -> Iterator[Item]:
    order, able = chooser.order, may_fire(chooser)
    at_will = order.replace(volleys=(), rest=None)
    if able:
        if order.breaks_off:  # It jumps unless it is told to fire.
            at_will = at_will.replace(jump=False, rest="fire at will")
        damage = sum(damage_of(chooser.view, chooser.call, chooser.ship, at_will).values())
        detail = f"its best shots, {damage_words(damage)}" if damage else "nothing to fire at"
        yield chooser.choice("Fire at will", at_will, detail, order.fires_at_will and not (order.volleys or order.jump))
        targets = _targets(chooser)
        yield from targets
        boardings = [*_boardings(chooser)]
        yield from boardings
        if targets or boardings:
            yield Menu("Weapon by weapon", lambda: _weapons(chooser), "split the fire, or aim", stays_open=True)
    for device in (device for device in ALL if device.fired):
        yield from device_items(chooser, device, order)
    yield chooser.choice("Hold fire", at_will.replace(rest="hold fire"))


def all_at(chooser: Chooser) -> dict[int, tuple[FullThrustOrder, list[Shot]]]:
    """By target, for a ship that may fire. Weapons that bear only on other ships fire at will."""
    solver = chooser.solver
    found = (
        _shots(solver, chooser.enemies)
        if chooser.order.prepares or chooser.ft_ship.design.power
        else chooser.view.cached(_shots_of, solver.ship.id)
    )
    if chooser.order.jump and chooser.ft_ship.design.power:  # To run in place of jumping may take more power.
        found = {id: shots for id, shots in found.items() if chooser.legal(_firing_at(chooser, id))}
    bearing = {shot.battery.source for shots in found.values() for shot in shots}
    return {
        id: (
            chooser.order.replace(
                volleys=(FireOrder(target=id),),
                rest="fire at will" if solver.firecons > 1 and len(shots) < len(bearing) else None,
            ),
            shots,
        )
        for id, shots in found.items()
    }


def _firing_at(chooser: Chooser, id: int) -> FullThrustOrder:
    return chooser.order.replace(volleys=(FireOrder(target=id),), rest=None, jump=False)


def _shots_of(view: View, id: int) -> dict[int, list[Shot]]:
    ship = view.get(Ship, id)
    enemies = [other for other in view.cached(in_sight_of, id) if is_enemy(view, ship, other.side)]
    return _shots(solver_for(view, ship), enemies)


def _shots(solver: FireSolver, enemies: Sequence[Ship]) -> dict[int, list[Shot]]:
    found = {}
    for target in enemies:
        if solver.distance(target) > solver.reach + 1:
            break
        with suppress(Refusal):
            found[target.id] = within_its_power(solver.ft_ship, volley_shots(solver, FireOrder(target=target.id), ()))
    return found


def expected(shots: Sequence[Shot]) -> float:
    return sum(shot.expected for shot in shots)


def _prospects(chooser: Chooser, target: Ship, shots: Sequence[Shot]) -> str:
    return dotted(damage_words(expected(shots)), f"{chooser.distance(target):.0f} MU, arc {chooser.solver.arc(target)}")


def _targets(chooser: Chooser) -> list[Choice]:
    """Those that a weapon bears on, with the most damage first."""
    choices = []
    for id, (order, shots) in sorted(all_at(chooser).items(), key=lambda each: -expected(each[1][1])):
        target = chooser.view.get(Ship, id)
        detail = dotted(_prospects(chooser, target, shots), count(len(shots), "gun"))
        choices.append(chooser.choice(f"Fire at {target.name}", order, detail, order.volleys == chooser.order.volleys))
    return choices


def _holds(volley: FireOrder, order: FullThrustOrder) -> bool:
    return volley in order.volleys


def _boardings(chooser: Chooser) -> Iterator[Choice]:
    """Every transporter that bears. The other weapons keep their orders, as far as fire controls allow."""
    order, mounts = chooser.order, [battery for battery in chooser.solver.batteries if battery.weapon.sends_crew]
    others = tuple(volley for volley in order.volleys if not any(mount.tag in volley.weapons for mount in mounts))
    rest = "fire at will" if order.fires_at_will else order.rest
    for target in chooser.enemies if mounts else ():
        if shots := chooser.solver.shots(target, mounts):
            volley = FireOrder(target=target.id, weapons=tuple(shot.battery.tag for shot in shots))
            wanted = order.replace(volleys=(volley, *others), rest=rest)
            detail = dotted(f"{count(len(shots), 'transporter')}, with its other fire", chooser.about(target))
            if found := chooser.fitted(wanted, partial(_holds, volley)):
                yield chooser.choice(f"Board {target.name}", found, detail, volley in order.volleys)


def _weapons(chooser: Chooser) -> Iterator[Item]:
    order = chooser.order
    rest = next((f"at {chooser.view.get(Ship, v.target).name}" for v in order.volleys if not v.weapons), None)
    rest = rest or ("at will" if order.fires_at_will else "holds fire")
    named = {tag: f"at {chooser.view.get(Ship, v.target).name}" for v in order.volleys for tag in v.weapons}
    for battery in chooser.solver.batteries:
        label = chooser.ft_ship.system(battery.tag).label
        yield from submenu(label, partial(_one_weapon, chooser, battery), named.get(battery.tag, rest))
    if named:
        given = order.replace(volleys=tuple(volley for volley in order.volleys if volley.weapons))
        yield from chooser.offer("The rest fire at will", given.replace(rest="fire at will"))
        yield from chooser.offer("The rest hold fire", given.replace(rest=None))


def _one_weapon(chooser: Chooser, battery: Battery) -> Iterator[Item]:
    order, tag = chooser.order, battery.tag
    left = ((volley, tuple(other for other in volley.weapons if other != tag)) for volley in order.volleys)
    freed = order.replace(volleys=tuple(v.replace(weapons=tags) for v, tags in left if tags or not v.weapons))
    others = freed.replace(rest="fire at will") if order.fires_at_will else freed

    def aimed(label: str, target: Ship, system: str | None, detail: str) -> Iterator[Choice]:
        volley = FireOrder(target=target.id, weapons=(tag,), system=system)
        wanted = others.replace(volleys=(*others.volleys, volley))
        named = {each for each in wanted.volleys if each.weapons}
        if found := chooser.fitted(wanted, lambda each: named <= set(each.volleys)):
            yield chooser.choice(label, found, detail, volley in order.volleys)

    def systems(target: Ship) -> Iterator[Choice]:
        for system in chooser.view.get(FullThrustShip, target.id).working():
            if battery.weapon.may_aim_at(system):
                yield from aimed(system.label, target, system.tag, "")

    for target in chooser.enemies:
        if shots := chooser.solver.shots(target, [battery]):
            yield from aimed(f"At {target.name}", target, None, _prospects(chooser, target, shots))
            if any(map(battery.weapon.may_aim_at, chooser.view.get(FullThrustShip, target.id).working())):
                yield from submenu(f"At a system of {target.name}", partial(systems, target))
    if freed != order:
        yield from chooser.offer("With the rest", freed if freed.volleys else freed.replace(rest=None))
