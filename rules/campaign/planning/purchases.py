"""A side buys its first fleet for a season. The list is sealed until the fleet is launched."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from rules.campaign.fleet.ships import launch
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.games import GAMES
from rules.campaign.planning.events import FleetBought
from rules.campaign.planning.fleets import checked_fleet, cost, fleet_of, names_of, suggested_fleet, within
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.setup.homes import keep_locations
from rules.campaign.starmap.ship_names import next_name
from rules.core.draft import Command, Draft
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Design
from rules.core.state import Campaign


def points_to_spend(campaign: Campaign, side: int) -> int:
    """What is left of the allowance of a side on the map, in the season's first week."""
    star_map = campaign.find(StarMap, 0)
    if not (star_map and star_map.home_of(side) and campaign.week == star_map.first_week):
        return 0
    return max(0, campaign.options.fleet_points - campaign.get(Side, side).commissioned)


def listed_fleet(campaign: Campaign, side: int) -> list[Design]:
    """As much of the side's list as it can afford now."""
    listing, points = campaign.find(ShoppingList, side), points_to_spend(campaign, side)
    if not (listing and points):
        return []
    game = campaign.get(StarMap, 0).game
    if listing.designs is None:
        return suggested_fleet(game, points, campaign.get(Side, side).culture)
    return within(fleet_of(campaign, game, listing.designs), points)


def _affordable(draft: Draft, names: Sequence[str]) -> tuple[int, list[Design]]:
    if (side := draft.side_of(draft.author.id)) is None:
        raise Refusal("You are not on a side. Take one with `/campaign join`.")
    draft.act_for(side, "That fleet")
    if not (points := points_to_spend(draft, side)):
        raise Refusal(f"{draft.side_name(side)} has no allowance left. New ships are paid for with supply.")
    fleet = checked_fleet(draft, draft.get(StarMap, 0).game, names)
    if cost(fleet) > points:
        raise Refusal(f"That fleet is {cost(fleet)} points, and {draft.side_name(side)} has {points} to spend.")
    return side, fleet


class ListFleet(Command):
    kind: Literal["list-fleet"] = "list-fleet"
    sealed: ClassVar[bool] = True
    designs: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        side, fleet = _affordable(draft, self.designs)
        draft.put(ShoppingList(id=side, side=side, designs=names_of(fleet)))


class BuyFleet(Command):
    kind: Literal["buy-fleet"] = "buy-fleet"

    def apply(self, draft: Draft) -> None:
        side, _ = _affordable(draft, ())
        if not listed_fleet(draft, side):
            raise Refusal("Your list has no ship on it. Add one first.")
        _launch_list(draft, side, listed_fleet(draft, side))


def _launch_list(draft: Draft, side: int, fleet: Sequence[Design]) -> None:
    draft.drop(ShoppingList, side)
    ships = []
    for design in sorted(fleet, key=lambda design: -design.points):
        ships.append(launch(draft, side, design, next_name(draft, side), None, with_new_crew=True))
        GAMES[design.game].on_commission(draft, design)
    if ships:
        refs, designs = tuple(ship.ref for ship in ships), tuple(ship.design for ship in ships)
        draft.emit(FleetBought(side=draft.side_name(side), ships=refs, designs=designs, points=cost(fleet)))


def buy_listed_fleets(draft: Draft) -> None:
    """As the first week ends. A side with an empty list and no ships gets the suggested fleet."""
    for listing in (listings := draft.all(ShoppingList)):
        fleet, points = listed_fleet(draft, listing.side), points_to_spend(draft, listing.side)
        if not fleet and points and not draft.get(Side, listing.side).commissioned:
            fleet = suggested_fleet(draft.get(StarMap, 0).game, points, draft.get(Side, listing.side).culture)
        _launch_list(draft, listing.side, fleet)
    if listings and draft.find(StarMap, 0):
        keep_locations(draft)
        survey(draft)
