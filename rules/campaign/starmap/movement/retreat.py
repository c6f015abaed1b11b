"""Who can leave a system, and where ships go when they must."""

from collections.abc import Sequence

from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import ShipLocation, SideHoldings, contested, in_systems
from rules.core.draft import Draft
from rules.core.state import Campaign
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.systems import FTL
from rules.fullthrust.ship import FullThrustShip


def design_of(campaign: Campaign, ship: int) -> FullThrustDesign:
    return campaign.get(FullThrustShip, ship).design


def has_ftl(design: FullThrustDesign) -> bool:
    """As it was built. A drive that is knocked out in battle is patched up afterwards."""
    return not design.base and any(system.tag == FTL for system in design.systems)


def stranded(campaign: Campaign, convoy: Sequence[ShipLocation]) -> list[ShipLocation]:
    """Of ships that would travel together, those with no FTL for which its tugs have no room. The largest go first."""
    designs = {location.id: design_of(campaign, location.id) for location in convoy}
    room = sorted(design.tows for design in designs.values() if design.tows and has_ftl(design))
    left = []
    for location in sorted(convoy, key=lambda location: -designs[location.id].mass):
        design = designs[location.id]
        if has_ftl(design):
            continue
        tug = next((n for n, spare in enumerate(room) if spare >= design.mass and not design.base), None)
        if tug is None:
            left.append(location)
        else:
            room[tug] -= design.mass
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
    leader = max(going, key=lambda location: design_of(draft, location.id).mass, default=None)
    haven = refuge(draft, leader, start) if leader else None
    if haven is None:
        return None, []
    return haven, [draft.put(ShipLocation(id=s.id, side=s.side, system=haven, stance=s.stance)) for s in going]
