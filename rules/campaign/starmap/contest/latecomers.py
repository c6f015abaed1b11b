"""Founding a side in a season that is under way."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.players import Joining, found_side, seat
from rules.campaign.proposals import propose
from rules.campaign.starmap.contest.events import LateStartGiven, PlaceRequested
from rules.campaign.starmap.contest.fleets import known_fleets, raise_fleet
from rules.campaign.starmap.contest.pay import points_behind
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.map import HomeSystem, StarMap, StarSystem, star_map_of
from rules.campaign.starmap.records import SideHoldings, contested, holder_of
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.homes import give_home, keep_locations
from rules.campaign.starmap.setup.map_file import MOST_HOMES
from rules.core.draft import Command, Draft
from rules.core.names import new_name
from rules.core.participants import Member, Player, Side
from rules.core.refusal import Refusal
from rules.core.ships import fleet
from rules.core.state import Campaign
from rules.officers.cultures import culture_for


@dataclass(frozen=True)
class LateStart:
    """What a new side would be given. It follows from what everyone knows."""

    system: str
    holder: int | None
    fleet_points: int
    victory_points: int


def _sites(campaign: Campaign) -> list[StarSystem]:
    """The best home first: a planet, that is free or else the leader's, with no yard, and out of the way."""
    star_map = campaign.get(StarMap, 0)
    homes = {home.system for home in star_map.homes}

    def order(system: StarSystem) -> tuple[bool, int, bool, int, int]:
        holder, yard = holder_of(campaign, system.name), system.yard or bool(system.yard_reopens)
        behind = points_behind(campaign, holder) if holder else -1
        return not system.value, behind, yard, len(homes.intersection(system.lanes)), len(system.lanes)

    taken = homes | contested(campaign)
    return sorted((system for system in star_map.systems if system.name not in taken), key=order)


def late_start(campaign: Campaign) -> LateStart:
    """The average of the fleets, and the last side's score."""
    star_map, fleets = campaign.get(StarMap, 0), known_fleets(campaign)
    system = _sites(campaign)[0].name
    lowest = min(side.victory_points for side in campaign.each(Side, star_map.sides))
    return LateStart(system, holder_of(campaign, system), sum(fleets) // len(fleets), max(0, lowest))


def has_a_vacant_home(campaign: Campaign) -> bool:
    return any(home.side is None for home in campaign.get(StarMap, 0).homes)


def why_not_found(campaign: Campaign, user: int) -> str | None:
    """A player whose side has no home and no ship may bring that side onto the map."""
    star_map, player = star_map_of(campaign), campaign.find(Player, user)
    if player and not player.left and (star_map.home_of(player.side) or fleet(campaign, player.side)):
        return f"You already play {campaign.side_name(player.side)}."
    if has_a_vacant_home(campaign):
        return None
    if len(star_map.homes) >= MOST_HOMES or not _sites(campaign):
        return "The map has no room for another side. `/campaign join` asks to join one."
    if star_map.last_week - campaign.week < season_rules().latecomers.weeks_left:
        return "The season is too near its end for a new side. `/campaign join` asks to join one."
    return None


class Founding(Joining):
    kind: Literal["founding"] = "founding"  # type: ignore[assignment]

    def carry_out(self, draft: Draft, mover: Member) -> None:
        if hindrance := why_not_found(draft, mover.id):
            raise Refusal(hindrance if mover.id == draft.author.id else f"{mover.name} can no longer found a side.")
        side = draft.find(Side, draft.side_of(mover.id))
        if side is None:
            seat(draft, mover, side := found_side(draft, self.name, self.culture))
        if not give_home(draft, side.id):
            _make_room(draft, side.id)


def _make_room(draft: Draft, side: int) -> None:
    start, star_map = late_start(draft), draft.get(StarMap, 0)
    if theirs := draft.find(SideHoldings, start.holder):
        draft.update(theirs, systems=tuple(name for name in theirs.systems if name != start.system))
    systems = (s.replace(yard=True, yard_reopens=None) if s.name == start.system else s for s in star_map.systems)
    draft.update(star_map, systems=tuple(systems), homes=(*star_map.homes, HomeSystem(system=start.system)))
    give_home(draft, side)
    ships = tuple(raise_fleet(draft, side, start.fleet_points)) if start.fleet_points else ()
    draft.update(draft.get(Side, side), victory_points=start.victory_points)
    keep_locations(draft)
    survey(draft)
    draft.emit(
        LateStartGiven(
            side=draft.side_name(side),
            former=draft.side_name(start.holder) if start.holder else None,
            system=start.system,
            ships=ships,
            victory_points=start.victory_points,
        )
    )


class FoundSide(Command):
    """Unless a home is vacant, it changes everyone's map, so a player or an umpire must agree."""

    kind: Literal["found-side"] = "found-side"
    name: str

    def apply(self, draft: Draft) -> None:
        if hindrance := why_not_found(draft, draft.author.id):
            raise Refusal(hindrance)
        own = draft.find(Side, draft.side_of(draft.author.id))
        name = own.name if own else new_name(self.name, "side", (side.name for side in draft.all(Side)))
        founding = Founding(side=None, name=name, culture=culture_for(draft, name, None))
        has_played = own is None and draft.find(Player, draft.author.id) is not None
        if draft.by_umpire or (has_a_vacant_home(draft) and not has_played):
            founding.carry_out(draft, draft.author)
            return
        star_map = draft.get(StarMap, 0)
        system = next((home.system for home in star_map.homes if not home.side), None) or late_start(draft).system
        holder = holder_of(draft, system)
        request = PlaceRequested(
            player=draft.author.name, side=name, system=system, holder=draft.side_name(holder) if holder else None
        )
        # A former player knows a side's secrets, which is the umpires' to weigh.
        propose(draft, founding, [] if has_played else [s for s in star_map.sides if draft.players(s)], request)
