"""A side's fleets on the star map: where each may go, in what stance, and how it may spend the week."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.battle.awards import awards
from rules.campaign.diplomacy.treaties import treaty_between
from rules.campaign.starmap.ai.orders import CancelOrders
from rules.campaign.starmap.fog_of_war import Intelligence, enemies_seen
from rules.campaign.starmap.map import StarMap, StarSystem, season_of
from rules.campaign.starmap.movement.fleet_orders import MoveFleet, OrderFleet, duty_at, hull_damage, is_own_yard
from rules.campaign.starmap.movement.ftl_and_tugs import mobility_of, stranded
from rules.campaign.starmap.records import ShipLocation, Stance, contested, holder_of
from rules.campaign.starmap.season_rules import rules_on_the_map, season_rules
from rules.core.choices import Choice, Menu
from rules.core.english import count, listed, or_more
from rules.core.grouping import grouped
from rules.core.ships import Ship, WeeklyOrder
from rules.core.state import View


@dataclass(frozen=True)
class OwnFleet:
    """Ships of one owner that are in one place, with the same route and stance."""

    ships: tuple[Ship, ...]
    """The largest first."""
    system: str
    route: tuple[str, ...]
    stance: Stance

    @property
    def name(self) -> str:
        return listed((ship.name for ship in self.ships), most=2 if len(self.ships) == 2 else 1)

    @property
    def destination(self) -> str:
        return self.route[-1] if self.route else self.system

    @property
    def battle(self) -> int | None:
        return self.ships[0].battle

    def of(self, *ships: Ship) -> "OwnFleet":
        return OwnFleet(ships, self.system, self.route, self.stance)


def fleets(view: View) -> list[OwnFleet]:
    """The reader's own come first, and those in a battle last."""
    placed = [(view.get(Ship, at.id), at) for at in view.all(ShipLocation) if at.side == view.side]
    afloat = sorted((each for each in placed if each[0].afloat), key=lambda each: (-each[0].points, each[0].id))
    alike = grouped(afloat, lambda e: (e[1].system, e[1].route, e[1].stance, e[0].owner, e[0].battle))
    found = (OwnFleet(tuple(ship for ship, _ in group), *key[:3]) for key, group in alike.items())
    return sorted(found, key=lambda fleet: (fleet.ships[0].owner != view.user, fleet.battle is not None))


def duties(view: View, fleet: OwnFleet) -> list[WeeklyOrder]:
    return [duty_at(view, view.get(ShipLocation, ship.id)) for ship in fleet.ships]


def _numbers(ships: Sequence[Ship]) -> str:
    return ", ".join(f"#{ship.id}" for ship in ships)


def _able_to_go(view: View, fleet: OwnFleet, route: tuple[str, ...]) -> Sequence[Ship]:
    """Those with no FTL share the tugs with any other ships that are already going the same way."""
    going = fleet.ships
    while route and not all(mobility_of(view, ship.id).ftl for ship in going):
        ids = {ship.id for ship in going}
        here = (at for at in view.all(ShipLocation) if at.system == fleet.system)
        left = ids & {at.id for at in stranded(view, [at for at in here if at.id in ids or at.route == route])}
        if not left:
            break
        going = tuple(ship for ship in going if ship.id not in left)
    return going


def _what_is_there(view: View, system: StarSystem) -> Iterator[str]:
    assert view.side
    holder, seen = holder_of(view, system.name), view.get(Intelligence, view.side).sighting(system.name)
    yield f"pays {system.value}" + ", yard" * system.yard
    yield "ours" if holder == view.side else view.side_name(holder) if holder else "unclaimed"
    if treaty := treaty_between(view, view.side, holder):
        yield "closed by your truce" if treaty.terms == "truce" else "allied"
    if system.name in contested(view):
        yield "battle"
    if enemies := enemies_seen(view, view.side, system.name):
        when = f" in week {seen.week}" if seen and seen.week < view.week else ""
        yield f"{count(len(enemies), 'enemy', 'enemies')} ({sum(ship.points for ship in enemies)} pts){when}"
    elif seen is None:
        yield "never seen"


def _destinations(view: View, fleet: OwnFleet) -> Iterator[Choice]:
    """The nearest first, and of those the best prize. Holding comes after the systems a lane away."""
    star_map = view.get(StarMap, 0)
    routes, systems = star_map.routes_from(fleet.system), {system.name: system for system in star_map.systems}

    def order(name: str) -> tuple[float, bool, int]:
        return len(routes[name]) or 1.5, holder_of(view, name) == view.side, -systems[name].value

    for name in sorted(routes, key=order):
        if going := _able_to_go(view, fleet, route := routes[name]):
            left = [f"leaves {fleet.of(*rest).name}"] if (rest := [s for s in fleet.ships if s not in going]) else []
            facts = [*[count(len(route), "week")] * bool(route), *left, *_what_is_there(view, systems[name])]
            command = MoveFleet(ships=_numbers(going), destination=name, stance=fleet.stance)
            label = name if route else f"Hold at {name}"
            yield Choice(label, command, " · ".join(facts), chosen=name == fleet.destination)


def destination_menu(view: View, fleet: OwnFleet) -> Menu:
    return Menu("Go to", partial(_destinations, view, fleet), fleet.destination if fleet.route else "")


def stance_menu(view: View, fleet: OwnFleet) -> Menu:
    rule = season_rules().stances
    effects: dict[Stance, str] = {
        "engage": "Fight any enemy that you meet",
        "avoid": f"Slip away on a {or_more(rule.avoid_on)}, or {or_more(rule.avoid_on_if_faster)} if faster",
        "surprise": f"Ambush on a {or_more(rule.surprise_on)}; fail, and you are the one caught",
    }

    def items() -> Iterator[Choice]:
        route = view.get(StarMap, 0).routes_from(fleet.system)[fleet.destination]
        going = _able_to_go(view, fleet, route)
        for stance, effect in effects.items() if going else ():
            command = MoveFleet(ships=_numbers(going), destination=fleet.destination, stance=stance)
            yield Choice(stance.title(), command, effect, chosen=stance == fleet.stance)

    return Menu("Stance", items, fleet.stance)


def _duty_choices(view: View, fleet: OwnFleet) -> Iterator[Choice]:
    now = set(duties(view, fleet))

    def choice(label: str, order: WeeklyOrder, ships: Sequence[Ship], effect: str) -> Choice:
        alert = season_of(view).alert_when_met(order, surprised=False, failed_to_surprise=False)
        risk = f"; caught at {alert.title()} alert" if alert and order != "ready" else ""
        return Choice(label, OrderFleet(ships=_numbers(ships), order=order), effect + risk, chosen=now == {order})

    damaged = [ship for ship in fleet.ships if hull_damage(view, ship.id)]
    if damaged and is_own_yard(view, fleet.ships[0].side, fleet.system):
        boxes = sum(hull_damage(view, ship.id) for ship in damaged)
        cost = f"{count(boxes, 'hull box', 'hull boxes')} for {boxes * rules_on_the_map(view).supply_per_box} supply"
        yield choice("Repair", "repair", damaged, cost + ", and waits a week" * bool(fleet.route))
    yield choice("Train", "train", fleet.ships, f"{count(awards()['training'].points, 'point')} for each crew")
    yield choice("Stand ready", "ready", fleet.ships, "Meet any enemy at action stations")


def _parts(view: View, fleet: OwnFleet) -> Iterator[Menu]:
    """Half the ships, or one. A ship with no FTL goes with each tug that has room for it."""
    parts = {"Half the fleet": fleet.of(*fleet.ships[1::2])} if len(fleet.ships) > 3 else {}
    tugs = [ship for ship in fleet.ships if mobility_of(view, ship.id).tows]
    for ship in fleet.ships:
        mobility = mobility_of(view, ship.id)
        if mobility.ftl:
            parts[ship.name] = fleet.of(ship)
        elif not mobility.base:
            able = (tug for tug in tugs if tug != ship and mobility_of(view, tug.id).tows >= ship.mass)
            parts |= {f"{tug.name} towing {ship.name}": fleet.of(tug, ship) for tug in able}
    for label, part in parts.items():
        detail = f"{listed(ship.design for ship in part.ships)}, {sum(ship.points for ship in part.ships)} points"
        yield Menu(label, partial(_destinations, view, part), detail)


def other_orders(view: View, fleet: OwnFleet) -> Iterator[Choice | Menu]:
    if fleet.battle is None:
        yield from _duty_choices(view, fleet)
    if fleet.ships[1:] and any(_parts(view, fleet)):
        yield Menu("Split the fleet", partial(_parts, view, fleet), "Send some of its ships elsewhere")
    locations = view.each(ShipLocation, (ship.id for ship in fleet.ships))
    if fleet.route or fleet.stance != "engage" or any(at.order or at.party for at in locations):
        yield Choice("Cancel its orders", CancelOrders(ship=_numbers(fleet.ships)), "Route, stance, duty and mission")
