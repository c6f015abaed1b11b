"""The map as one side knows it, as plain data from which its picture and its text are made."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from rules.battle.battle import Battle
from rules.campaign.diplomacy.treaties import standing
from rules.campaign.starmap.fog_of_war import Intelligence, ships_seen, watched
from rules.campaign.starmap.map import StarMap, StarSystem
from rules.campaign.starmap.records import SideHoldings, Stance, in_systems, unsettled
from rules.core.events import Event, Ref
from rules.core.grouping import grouped
from rules.core.model import Frozen, Subkind, Tagged
from rules.core.participants import Side
from rules.core.ships import Ship
from rules.core.state import Campaign, View


class MapFleet(Frozen):
    """Ships of one side in one system. The viewer's own are told apart by their orders."""

    side: str
    ships: tuple[Ref, ...]
    points: int
    route: tuple[str, ...] = ()
    stance: Stance | None = None
    """None for another side's."""


class Star(Frozen):
    system: StarSystem
    is_home: bool = False
    home_of: str | None = None
    """None for a home that still waits for a side."""
    seen: int | None = None
    """The week of the latest sighting, from which the squadrons come. None if there was none."""
    in_sight: bool = False
    holder: str | None = None
    squadrons: tuple[MapFleet, ...] = ()
    mission: str | None = None
    """The one that waits here for the viewer."""


class MapBattle(Frozen):
    """A battle under way, which everyone knows of."""

    name: str
    system: str
    lane_to: str | None = None


class StarMapView(Tagged):
    kind: Literal["star-chart"] = "star-chart"
    week: int
    viewer: str | None
    """The side whose knowledge it shows. None for what everyone knows."""
    sides: tuple[str, ...]
    """In the order of their founding, which gives each its colour."""
    stars: tuple[Star, ...]
    clashes: tuple[MapBattle, ...] = ()
    at_peace: tuple[str, ...] = ()
    """The sides with which the viewer has a treaty."""


class Mapped(Event):
    """The map for everyone: who holds what, as the season begins and as that changes; and all, when it ends."""

    kind: Literal["mapped"] = "mapped"
    news: tuple[Subkind[Event], ...]
    chart: StarMapView


class Dispatch(Event):
    """One side's own news as a week begins. Every side gets one, so that getting one says nothing."""

    kind: Literal["dispatch"] = "dispatch"
    lines: tuple[Subkind[Event], ...]
    supply: int
    chart: StarMapView

    def refs(self) -> set[Ref]:
        """It is in no one ship's or officer's log."""
        return set()


def map_for(view: View) -> StarMapView:
    star_map, side = view.get(StarMap, 0), view.side
    if side is None or not star_map.home_of(side):
        return _chart(view, None, _bare_stars(view))
    known, in_sight = view.get(Intelligence, side), watched(view, side)
    stars = []
    for star in _bare_stars(view):
        name = star.system.name
        if sighting := known.sighting(name):
            offer = known.offer(name)
            star = star.replace(
                seen=sighting.week,
                in_sight=name in in_sight,
                squadrons=(*_own_squadrons(view, name), *_squadrons(view, ships_seen(view, side, name))),
                mission=offer.mission.name if offer and not offer.tried else None,
            )
        stars.append(star)
    at_peace = (view.side_name(treaty.other(side)) for treaty in standing(view) if side in treaty.sides)
    return _chart(view, view.side_name(side), stars).replace(at_peace=tuple(at_peace))


def final_map(campaign: Campaign) -> StarMapView:
    """With nothing hidden, so only for a campaign that has ended."""
    stars = []
    for star in _bare_stars(campaign):
        ships = campaign.each(Ship, (s.id for s in in_systems(campaign) if s.system == star.system.name))
        stars.append(
            star.replace(
                seen=campaign.week,
                in_sight=True,
                squadrons=tuple(_squadrons(campaign, ships)),
            )
        )
    return _chart(campaign, None, stars)


def _bare_stars(campaign: Campaign) -> list[Star]:
    star_map = campaign.get(StarMap, 0)
    homes = {home.system: campaign.side_name(home.side) if home.side else None for home in star_map.homes}
    holders = {name: campaign.side_name(each.side) for each in campaign.all(SideHoldings) for name in each.systems}
    return [
        Star(system=system, is_home=name in homes, home_of=homes.get(name), holder=holders.get(name))
        for system in star_map.systems
        for name in [system.name]
    ]


def _chart(campaign: Campaign, viewer: str | None, stars: list[Star]) -> StarMapView:
    clashes = (
        MapBattle(name=battle.name if battle else "Contact", system=encounter.system, lane_to=encounter.lane_to)
        for encounter in unsettled(campaign)
        for battle in [campaign.find(Battle, encounter.battle)]
    )
    sides = tuple(side.name for side in campaign.all(Side))
    return StarMapView(week=campaign.week, viewer=viewer, sides=sides, stars=tuple(stars), clashes=tuple(clashes))


def _squadrons(campaign: Campaign, ships: list[Ship]) -> Iterator[MapFleet]:
    for side, group in groupby(sorted(ships, key=lambda ship: ship.side), key=lambda ship: ship.side):
        own = list(group)
        yield MapFleet(
            side=campaign.side_name(side),
            ships=tuple(ship.ref for ship in own),
            points=sum(ship.points for ship in own),
        )


def _own_squadrons(view: View, system: str) -> Iterator[MapFleet]:
    here = (location for location in in_systems(view) if location.system == system)
    for (route, stance), locations in grouped(here, lambda location: (location.route, location.stance)).items():
        for squadron in _squadrons(view, view.each(Ship, (location.id for location in locations))):
            yield squadron.replace(route=route, stance=stance)
