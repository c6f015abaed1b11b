"""Who can leave a system, and where ships go when they must."""

from collections.abc import Sequence

from rules.battle.season import Mobility
from rules.campaign.starmap.map import StarMap, season_of
from rules.campaign.starmap.records import ShipLocation, SideHoldings, contested, in_systems
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign


def mobility_of(campaign: Campaign, ship: int) -> Mobility:
    return season_of(campaign).mobility(campaign, campaign.get(Ship, ship))


def stranded(campaign: Campaign, convoy: Sequence[ShipLocation]) -> list[ShipLocation]:
    """Of ships that would travel together, those with no FTL for which its tugs have no room. The largest go first."""
    mobility = {location.id: mobility_of(campaign, location.id) for location in convoy}
    room = sorted(each.tows for each in mobility.values() if each.tows)
    left = []
    for location in sorted(convoy, key=lambda location: -campaign.get(Ship, location.id).mass):
        if mobility[location.id].ftl:
            continue
        mass, base = campaign.get(Ship, location.id).mass, mobility[location.id].base
        tug = next((n for n, spare in enumerate(room) if spare >= mass and not base), None)
        if tug is None:
            left.append(location)
        else:
            room[tug] -= mass
    return left


def refuge(campaign: Campaign, location: ShipLocation, start: str, may_stay: bool = False) -> str | None:
    """The nearest system with no enemy in it: the one that the ship came from, else its own side's, else homeward."""
    star_map = campaign.get(StarMap, 0)
    closed = contested(campaign) | {other.system for other in in_systems(campaign) if other.side != location.side}
    routes, homeward = star_map.routes_from(start), star_map.routes_from(star_map.home_of(location.side) or start)
    held = campaign.get(SideHoldings, location.side).systems
    return min(
        (name for name in routes if name not in closed and (may_stay or name != start)),
        key=lambda name: (len(routes[name]), name != location.came_from, name not in held, len(homeward[name])),
        default=None,
    )


def fall_back(draft: Draft, convoy: Sequence[ShipLocation], start: str) -> tuple[str | None, list[ShipLocation]]:
    """Send off all that can go, together and with their orders forgotten. Returns where to, and which went."""
    left = stranded(draft, convoy)
    going = [location for location in convoy if location not in left]
    leader = max(going, key=lambda location: draft.get(Ship, location.id).mass, default=None)
    haven = refuge(draft, leader, start) if leader else None
    if haven is None:
        return None, []
    return haven, [draft.put(ShipLocation(id=s.id, side=s.side, system=haven, stance=s.stance)) for s in going]
