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
    designs = {station.id: design_of(campaign, station.id) for station in convoy}
    room = sorted(design.tows for design in designs.values() if design.tows and has_ftl(design))
    left = []
    for station in sorted(convoy, key=lambda station: -designs[station.id].mass):
        design = designs[station.id]
        if has_ftl(design):
            continue
        tug = next((n for n, spare in enumerate(room) if spare >= design.mass and not design.base), None)
        if tug is None:
            left.append(station)
        else:
            room[tug] -= design.mass
    return left


def refuge(campaign: Campaign, station: ShipLocation, start: str, may_stay: bool = False) -> str | None:
    """The nearest system with no enemy in it: the one that the ship came from, else its own side's, else homeward."""
    atlas = campaign.get(StarMap, 0)
    closed = contested(campaign) | {other.system for other in in_systems(campaign) if other.side != station.side}
    routes, homeward = atlas.routes_from(start), atlas.routes_from(atlas.home_of(station.side) or start)
    held = campaign.get(SideHoldings, station.side).systems
    return min(
        (name for name in routes if name not in closed and (may_stay or name != start)),
        key=lambda name: (len(routes[name]), name != station.came_from, name not in held, len(homeward[name])),
        default=None,
    )


def fall_back(draft: Draft, convoy: Sequence[ShipLocation], start: str) -> tuple[str | None, list[ShipLocation]]:
    """Send off all that can go, together and with their orders forgotten. Returns where to, and which went."""
    left = stranded(draft, convoy)
    going = [station for station in convoy if station not in left]
    leader = max(going, key=lambda station: design_of(draft, station.id).mass, default=None)
    haven = refuge(draft, leader, start) if leader else None
    if haven is None:
        return None, []
    return haven, [draft.put(ShipLocation(id=s.id, side=s.side, system=haven, stance=s.stance)) for s in going]
