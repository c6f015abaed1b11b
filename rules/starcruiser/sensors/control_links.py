"""Who can talk to whom: the networks of ships and fighters, and the links that fly missiles and drones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.grouping import grouped
from rules.core.state import Campaign
from rules.starcruiser.crew_quality import link_cq
from rules.starcruiser.units import Key, Unit, working_stations


def networks_of(friends: Iterable[Unit]) -> list[list[tuple[Unit, Unit]]]:
    """One side's ships, by network. Each comes with the member that joins it to the rest, and the first with itself."""
    left, networks = [unit for unit in friends if unit.crewed], []
    while left:
        network = [(first := left.pop(0), first)]
        for member, _ in network:
            near = {other.key: other for other in left if member.in_contact(other)}
            left = [other for other in left if other.key not in near] if near else left
            network += ((other, member) for other in near.values())
        networks.append(network)
    return networks


def networks_by_ship(friends: Iterable[Unit]) -> dict[int, frozenset[int]]:
    """The ids of each ship and of all that are In Contact with it, directly or by a chain of any length."""
    networks = (frozenset(member.key[0] for member, _ in network) for network in networks_of(friends))
    return {id: network for network in networks for id in network}


class ControlLink(NamedTuple):
    cq: int
    weak: bool = False
    relay: Key | None = None


def links_of(campaign: Campaign, friends: Sequence[Unit]) -> dict[Key, ControlLink]:
    """For one side's remotes; one that is missing has no control. Stations and relays go to the oldest first."""
    links: dict[Key, ControlLink] = {}
    fighters = {unit.key: unit for unit in friends if unit.sort == "fighter"}
    place = {unit.key: n for n, unit in enumerate(friends)}
    for ship, *remotes in grouped(friends, lambda unit: unit.key[0]).values():
        flown = remotes[: working_stations(campaign, ship.key[0])] if remotes else []
        drones = {unit.key: unit for unit in flown if unit.sort == "drone"}
        for remote in flown:
            relay = None
            if remote.sort == "missile" and not ship.in_contact(remote):
                free = (*fighters.values(), *drones.values())
                able = (each for each in free if ship.in_contact(each) and each.in_contact(remote))
                relay = min((each.key for each in able), key=place.__getitem__, default=None)
            if relay:
                del (drones if relay[1] else fighters)[relay]
            if link := ControlLink(ship.cq, relay=relay) if relay else direct_link(ship, remote):
                links[remote.key] = link
    return links


def direct_link(ship: Unit, remote: Unit) -> ControlLink | None:
    radius, apart = ship.radius_with(remote), ship.range_to(remote)
    cq = link_cq(radius, apart, ship.cq)
    return None if cq is None else ControlLink(cq, weak=apart > radius)
