"""A side's picture of the battle, made from its own view and so from nothing that it has not detected."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hex_map_view import HexCounter, HexMapView, Tie
from rules.battle.maps.hexes import shown
from rules.battle.objectives.goals import zones_of
from rules.battle.teams import teams_among
from rules.core.english import count, listed, signed
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.carriers import fighters_aboard
from rules.starcruiser.movement import path_of
from rules.starcruiser.orders.model import guard_shown, mission_shown, move_limits, order_of
from rules.starcruiser.records import Blip, Contact, HexPosition, blip_name, contacts_of
from rules.starcruiser.sectors import run_shown
from rules.starcruiser.sensors.control_links import ControlLink, links_of, networks_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import Unit, decoy_index, decoys_left, decoys_of, ship_unit, units_in


def ship_facts(view: View, id: int) -> Iterator[str]:
    position, design = view.get(HexPosition, id), view.get(StarCruiserShip, id).design
    yield f"lighting {run_shown(position.lit)}" if position.lit else "dark"
    yield guard_shown(position.guard)
    if position.lost:
        yield f"{listed(position.lost)} out"
    if position.fired:
        yield f"{listed(position.fired)} fired"
    yield from (f"{position.left(type)} {type.name} left" for type in design.ordnance)
    if left := decoys_left(view, ship := view.get(Ship, id)):
        yield f"{count(left, 'decoy')} left"
    if fighters := fighters_aboard(view, ship):
        yield f"{listed(fighter.name for fighter in fighters)} aboard"


def _own_ship(view: View, unit: Unit) -> HexCounter:
    ship, position = view.get(Ship, unit.key[0]), view.get(HexPosition, unit.key[0])
    order = order_of(view, ship)
    plan = tuple(at for at, _ in path_of(unit.at, unit.course, order.move)) if order.move else ()
    speeds = move_limits(view, ship).speeds
    facts = (
        view.get(StarCruiserShip, ship.id).condition,
        f"next speed {speeds[0]} to {speeds[-1]}",
        *ship_facts(view, ship.id),
    )
    return _own(unit, unit.name, unit.name, facts).replace(trail=position.trail, plan=plan)


def _own_remote(view: View, unit: Unit, link: ControlLink | None) -> HexCounter:
    id, tag = unit.key
    remote = view.get(HexPosition, id).remote(tag)
    assert remote
    relay = f" through {link.relay[1] or view.get(Ship, link.relay[0]).name}" if link and link.relay else ""
    control = f"flown at CQ {signed(link.cq)}{relay}" if link else "no link"
    facts = f"{unit.count} {unit.name}", f"sent {mission_shown(view, remote.mission)}", control
    return _own(unit, f"{view.get(Ship, id).name} {tag}", tag, facts).replace(trail=remote.trail, stale=not link)


def _own_decoy(view: View, unit: Unit) -> HexCounter:
    decoy = view.get(HexPosition, unit.key[0]).decoys[decoy_index(unit.key)]
    counter = _own(unit, f"Decoy of {unit.name}", "Decoy", (f"sent to {shown(decoy.goal)}",))
    return counter.replace(sort="decoy", trail=decoy.trail)


def _blip(blip: Blip) -> HexCounter:
    """Its course and speed are not known."""
    facts = (f"last seen in turn {blip.lost_on}",) if blip.lost_on else ()
    name, stale = blip.name, bool(blip.lost_on)
    return HexCounter(
        name=name, label=name, sort="blip", own=False, at=blip.at, course=12, speed=0, facts=facts, stale=stale
    )


def _found_decoy(blip: Blip) -> HexCounter:
    return _blip(blip).replace(label="Decoy", facts=("a decoy",))


def _own(unit: Unit, name: str, label: str, facts: tuple[str, ...]) -> HexCounter:
    motion = {"at": unit.at, "course": unit.course, "speed": unit.speed, "lit": unit.lit, "lit_to": unit.active}
    return HexCounter.model_validate(
        {"name": name, "label": label, "sort": unit.sort, "own": True, "facts": facts, **motion}
    )


def _enemy(view: View, contact: Contact) -> HexCounter:
    name = view.get(Ship, contact.ship).name if contact.ship else f"{contact.count} {contact.name}"
    facts = [view.get(StarCruiserShip, contact.ship).condition] if contact.ship else []
    facts += [f"was {blip_name(contact.blip)}"] if contact.blip else []
    facts += [f"last seen in turn {contact.lost_on}"] if contact.lost_on else []
    motion = contact.model_dump(include={"sort", "at", "course", "speed"})
    return HexCounter(name=name, label=name, own=False, facts=tuple(facts), stale=bool(contact.lost_on), **motion)


def _one_of_several(view: View, contact: Contact, enemies: Sequence[tuple[int, ...]]) -> HexCounter:
    counter, ship = _enemy(view, contact), view.find(Ship, contact.ship)
    if ship is None or len(enemies) < 2:
        return counter
    team = next(n for n, team in enumerate(enemies) if ship.side in team)
    return counter.replace(team=team, facts=(f"of {view.side_name(ship.side)}", *counter.facts))


def _ally(view: View, contact: Contact) -> HexCounter:
    counter, side = _enemy(view, contact), view.side_name(view.get(Ship, contact.ship or 0).side)
    return counter.replace(own=True, facts=(f"an ally, of {side}", *counter.facts))


def _is_leaving(view: View, ship: Ship) -> bool:
    """Whether it is one of the reader's fighters, with orders that take it out of its carrier."""
    position = view.find(HexPosition, ship.id)
    return bool(ship.active and position and position.aboard and (move := order_of(view, ship).move) and move.speed)


def map_for(view: View, battle: Battle) -> HexMapView:
    assert view.side
    friends = list(units_in(view, battle, view.side))
    links, by_key = links_of(view, friends), {unit.key: unit for unit in friends}
    networks = networks_of(friends)
    ties = [Tie(sort="contact", ends=(b.at, a.at)) for network in networks for a, b in network[1:]]
    for key, link in links.items():
        stops = [by_key[each].at for each in ((key[0], ""), link.relay, key) if each]
        ties += (Tie(sort="weak-link" if link.weak else "link", ends=ends) for ends in pairwise(stops))
    decoys = (_own_decoy(view, decoy) for unit in friends if unit.crewed for decoy in decoys_of(view, unit))
    leaving = (_own_ship(view, ship_unit(view, ship.id)) for ship in ships_in(view, battle) if _is_leaving(view, ship))
    enemies = [team for team in teams_among(view, battle.id, battle.sides) if view.side not in team]
    own = (_own_ship(view, c) if c.crewed else _own_remote(view, c, links.get(c.key)) for c in friends)
    known = contacts_of(view, battle.id, view.side)
    others = (
        *(_ally(view, each) for each in known.allies),
        *(_one_of_several(view, each, enemies) for each in known.contacts),
    )
    return HexMapView(
        title=f"{view.side_name(view.side)} plot: {battle.name}, turn {battle.turn}",
        counters=(*own, *leaving, *decoys, *others, *map(_blip, known.blips), *map(_found_decoy, known.decoys)),
        ties=tuple(ties),
        zones=zones_of(view, battle),
        networks=tuple(
            tuple(name for _, name in sorted((ship.key, ship.name) for ship, _ in each)) for each in networks
        ),
    )
