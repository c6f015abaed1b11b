"""What each side has seen of the map, and when; and the missions that its ships have found."""

from typing import Literal

from rules.campaign.diplomacy.treaties import allies_of, at_war
from rules.campaign.starmap.hidden_dice import ai_random, hidden_pick
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.missions.deck import AwayMission, missions
from rules.campaign.starmap.records import ShipLocation, SideHoldings, holder_of, in_systems
from rules.campaign.starmap.unseen import note_sighting, rename_twins
from rules.core.draft import Draft
from rules.core.model import Frozen, Sealed
from rules.core.ships import Ship
from rules.core.state import Campaign, View


class Sighting(Frozen):
    system: str
    week: int
    holder: int | None
    ships: tuple[int, ...]
    """Other sides' ships, less any that have since been seen elsewhere."""


class Offer(Frozen):
    """A planet has one mission for each side, to be tried once."""

    system: str
    mission: AwayMission
    tried: bool = False


class Intelligence(Sealed):
    """The id is the side's."""

    kind: Literal["intelligence"] = "intelligence"
    sightings: tuple[Sighting, ...] = ()
    offers: tuple[Offer, ...] = ()

    def sighting(self, system: str) -> Sighting | None:
        return next((sighting for sighting in self.sightings if sighting.system == system), None)

    def offer(self, system: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.system == system), None)


def watched(campaign: Campaign, side: int) -> set[str]:
    """The systems that a side or its allies hold or have ships in, and their neighbours.

    A view has no ally's ships, so there it adds the systems in which the side's latest sightings show any.
    """
    star_map, allies = campaign.get(StarMap, 0), allies_of(campaign, side)
    own = {system for holdings in campaign.each(SideHoldings, (side, *allies)) for system in holdings.systems}
    own |= {s.system for s in in_systems(campaign) if s.side == side or s.side in allies}
    if allies and isinstance(campaign, View):
        fresh = (each for each in campaign.get(Intelligence, side).sightings if each.week == campaign.week)
        own |= {each.system for each in fresh if any(s.side in allies for s in campaign.each(Ship, each.ships))}
    return own.union(*(star_map.system(name).lanes for name in own))


def enemies_seen(campaign: Campaign, side: int, system: str) -> list[Ship]:
    return [ship for ship in ships_seen(campaign, side, system) if at_war(campaign, side, ship.side)]


def ships_seen(campaign: Campaign, side: int, system: str) -> list[Ship]:
    """Those of other sides. Ships are lost and taken in public, so an old sighting leaves those out."""
    sighting = campaign.get(Intelligence, side).sighting(system)
    return [
        ship for ship in campaign.each(Ship, sighting.ships if sighting else ()) if ship.afloat and ship.side != side
    ]


def survey(draft: Draft) -> None:
    """Bring every side's knowledge up to date. Call it whenever a ship or a system has changed place or hands."""
    locations = in_systems(draft)
    for known in draft.all(Intelligence):
        sightings = _sightings(draft, known, locations)
        draft.update(known, sightings=sightings, offers=_offers(draft, known, locations))
        note_sighting(draft, known.side, (id for sighting in sightings for id in sighting.ships))
    rename_twins(draft)


def _sightings(draft: Draft, known: Intelligence, locations: list[ShipLocation]) -> tuple[Sighting, ...]:
    in_sight = watched(draft, known.side)
    seen = [location for location in locations if location.side != known.side and location.system in in_sight]
    ids = {location.id for location in seen}
    fresh = (
        Sighting(
            system=system,
            week=draft.week,
            holder=holder_of(draft, system),
            ships=tuple(location.id for location in seen if location.system == system),
        )
        for system in sorted(in_sight)
    )
    older = (
        old.replace(ships=tuple(id for id in old.ships if id not in ids))
        for old in known.sightings
        if old.system not in in_sight
    )
    return (*fresh, *older)


def _offers(draft: Draft, known: Intelligence, locations: list[ShipLocation]) -> tuple[Offer, ...]:
    """Each side meets its own share of the missions first, so that the stories differ, and none twice until all.

    Some shares are richer than others, so they are dealt from a hidden starting point and go with no home.
    """
    star_map, offers = draft.get(StarMap, 0), list(known.offers)
    place = [home.side for home in star_map.homes].index(known.side)
    for system in dict.fromkeys(location.system for location in locations if location.side == known.side):
        if star_map.system(system).planet and not known.offer(system):
            met, deck = {offer.mission.name for offer in offers}, missions(draft)
            new = [mission for mission in deck if mission.name not in met]
            seat = (place + int(ai_random(draft, "missions") * len(star_map.homes))) % len(star_map.homes)
            own = [mission for mission in deck[seat :: len(star_map.homes)] if mission in new]
            mission = hidden_pick(draft, own or new or deck, "mission", known.side)
            offers.append(Offer(system=system, mission=mission))
    return tuple(offers)
