"""Who can talk to whom: the networks of ships and fighters, and the links that fly missiles and drones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.state import Campaign
from rules.starcruiser.crew_quality import link_cq
from rules.starcruiser.units import Key, Unit, working_stations


def network_of(ship: Unit, friends: Iterable[Unit]) -> set[int]:
    """The ids of the ship and of all that are In Contact with it, directly or by a chain of any length."""
    left, reached = [other for other in friends if other.crewed and other.side == ship.side], [ship]
    for member in reached:
        near = [other for other in left if member.in_contact(other)]
        left = [other for other in left if other not in near]
        reached += near
    return {member.key[0] for member in reached}


class ControlLink(NamedTuple):
    cq: int
    weak: bool = False
    relay: Key | None = None


def links_of(campaign: Campaign, friends: Sequence[Unit]) -> dict[Key, ControlLink]:
    """For one side's remotes; one that is missing has no control. Stations and relays go to the oldest first."""
    links: dict[Key, ControlLink] = {}
    for ship in (unit for unit in friends if unit.crewed):
        flown = [unit for unit in friends if unit.key[0] == ship.key[0] and not unit.crewed]
        flown = flown[: working_stations(campaign, ship.key[0])]
        relays = [unit for unit in friends if unit.sort == "fighter" or (unit.sort == "drone" and unit in flown)]
        for remote in flown:
            busy = {link.relay for link in links.values()}
            if link := _link(ship, remote, [relay for relay in relays if relay.key not in busy]):
                links[remote.key] = link
    return links


def _link(ship: Unit, remote: Unit, relays: Sequence[Unit]) -> ControlLink | None:
    if ship.in_contact(remote):
        return ControlLink(ship.cq)
    for relay in relays if remote.sort == "missile" else ():
        if ship.in_contact(relay) and relay.in_contact(remote):
            return ControlLink(ship.cq, relay=relay.key)
    cq = link_cq(ship.radius_with(remote), ship.range_to(remote), ship.cq)
    return None if cq is None else ControlLink(cq, weak=True)
