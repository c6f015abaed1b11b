"""Where ships go when they must leave a system."""

from collections.abc import Sequence

from rules.campaign.diplomacy.treaties import at_war, is_closed_to
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.movement.ftl_and_tugs import stranded
from rules.campaign.starmap.records import ShipLocation, SideHoldings, contested, in_systems
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign


def refuge(campaign: Campaign, location: ShipLocation, start: str, may_stay: bool = False) -> str | None:
    """The nearest system with no enemy in it: the one that the ship came from, else its own side's, else homeward."""
    star_map = campaign.get(StarMap, 0)
    closed = contested(campaign) | {s.system for s in in_systems(campaign) if at_war(campaign, location.side, s.side)}
    for theirs in campaign.all(SideHoldings):
        if is_closed_to(campaign, location.side, theirs.side):
            closed |= set(theirs.systems) - {start}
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
