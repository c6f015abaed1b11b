"""What must be true of a campaign's map between commands."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rules.battle.battle import Battle
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.map import StarMap, games_with_a_season, on_the_map
from rules.campaign.starmap.records import Encounter, ShipLocation, SideHoldings, unsettled
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, MOST_HOMES, MOST_SYSTEMS
from rules.core.last_seen import LastSeen
from rules.core.participants import Side
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.officer import Officer


def broken_map(campaign: Campaign) -> Iterator[str]:
    star_map = campaign.find(StarMap, 0)
    if star_map is None:
        if any(campaign.all(kind) for kind in (ShipLocation, SideHoldings, Intelligence, Encounter)):
            yield "it has fleets on a map, but no map"
        return
    lanes = {system.name: system.lanes for system in star_map.systems}
    if star_map.game not in games_with_a_season():
        yield "its map is for a game that has no season"
    elif any(name not in lanes.get(end, ()) for name, ends in lanes.items() for end in ends):
        yield "a lane has only one end"
    elif not set(_places_named(campaign, star_map)) <= lanes.keys():
        yield "it names a system that is not on its map"
    elif not (FEWEST_HOMES <= len(star_map.homes) <= MOST_HOMES and len(star_map.systems) <= MOST_SYSTEMS):
        yield "its map has too many systems, or the wrong number of homes"
    elif len(star_map.routes_from(star_map.homes[0].system)) < len(star_map.systems):
        yield "a system cannot be reached"
    else:
        yield from _sides(campaign, star_map)
        yield from _locations(campaign, lanes)
        yield from _encounters(campaign)
        yield from _last_seen(campaign)


def _places_named(campaign: Campaign, star_map: StarMap) -> Iterator[str]:
    yield from (home.system for home in star_map.homes)
    for location in campaign.all(ShipLocation):
        yield from (location.system, *location.route)
    for holdings in campaign.all(SideHoldings):
        yield from (*holdings.systems, *(build_order.yard for build_order in holdings.builds))
        yield from filter(None, (holdings.depot, holdings.relief and holdings.relief.system))
    for encounter in campaign.all(Encounter):
        yield from filter(None, (encounter.system, encounter.lane_to))


def _sides(campaign: Campaign, star_map: StarMap) -> Iterator[str]:
    homes = {(side, side) for side in star_map.sides if campaign.find(Side, side)}
    kept = [
        {(record.id, record.side) for record in campaign.all(SideHoldings)},
        {(record.id, record.side) for record in campaign.all(Intelligence)},
    ]
    if len(homes) != len(star_map.sides) or any(records != homes for records in kept):
        yield "a side's home and its holdings do not go together"
    holders = Counter(name for holdings in campaign.all(SideHoldings) for name in holdings.systems)
    yield from (f"{name} is held twice" for name, times in holders.items() if times > 1)


def _locations(campaign: Campaign, lanes: dict[str, tuple[str, ...]]) -> Iterator[str]:
    ships = (ship for ship in campaign.all(Ship) if (ship.afloat or ship.battle) and on_the_map(campaign, ship))
    locations = campaign.all(ShipLocation)
    if {(ship.id, ship.side) for ship in ships} != {(location.id, location.side) for location in locations}:
        yield "the ships on the map are not those of its sides"
    if any(end not in lanes[start] for s in locations for start, end in pairwise((s.system, *s.route))):
        yield "a route leaves the lanes"


def _last_seen(campaign: Campaign) -> Iterator[str]:
    for last in campaign.all(LastSeen):
        real = campaign.find(type(last.known), last.id)
        if not (isinstance(real, Ship | Officer) and real.side == last.side and last.known.id == last.id):
            yield "what was last seen of a ship or an officer belongs to neither"


def _encounters(campaign: Campaign) -> Iterator[str]:
    for encounter in unsettled(campaign):
        battle = campaign.find(Battle, encounter.battle)
        if encounter.battle and not (battle and battle.open):
            yield f"the battle {encounter.place} is over, and nobody has fallen back"
    if any(n > 1 for n in Counter(id for encounter in unsettled(campaign) for id in encounter.ships).values()):
        yield "a ship has met the enemy in two places"
