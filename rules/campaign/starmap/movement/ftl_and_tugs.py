"""Which ships can leave a system: those with an FTL drive, and those that a tug can take."""

from collections.abc import Sequence

from rules.battle.season import Mobility
from rules.campaign.starmap.map import season_of
from rules.campaign.starmap.records import ShipLocation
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
