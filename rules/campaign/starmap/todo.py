"""What a side can still do on the map this week."""

from rules.campaign.starmap.contest.relief import may_call_relief
from rules.campaign.starmap.map import game_on
from rules.campaign.starmap.peoples import buildable
from rules.campaign.starmap.records import SideHoldings, free_locations
from rules.campaign.starmap.shipyards import room_to_build, yards_of
from rules.core.ships import fleet
from rules.core.state import Campaign, View


def can_build(campaign: Campaign, side: int) -> bool:
    supply = campaign.get(SideHoldings, side).supply
    affordable = any(design.points <= supply for design in buildable(campaign, side))
    return affordable and bool(yards_of(campaign, side)) and room_to_build(campaign, side)


def has_ordered(campaign: Campaign, holdings: SideHoldings, user: int | None) -> bool:
    """Whether this player has given a fleet order this week. Without one, whether anyone on the side has."""
    by_them = user is None or not holdings.ordered_by or user in holdings.ordered_by
    return holdings.ordered_week == campaign.week and by_them


def owes_fleet_orders(campaign: Campaign, side: int, user: int | None = None) -> bool:
    """None is given this week, and the side has a ship to order or the means to get one."""
    holdings = campaign.find(SideHoldings, side)
    if holdings is None or has_ordered(campaign, holdings, user):
        return False
    has_a_ship = any(location.side == side for location in free_locations(campaign))
    return has_a_ship or can_build(campaign, side) or may_call_relief(campaign, side)


def is_asked_for_fleet_orders(campaign: Campaign, side: int, user: int | None = None) -> bool:
    """In public, and so by what everyone knows: a side with a yard may have ships or supply that nobody has seen."""
    public = View(campaign, 0, None)
    holdings = campaign.find(SideHoldings, side)
    if holdings is None or has_ordered(campaign, holdings, user):
        return False
    known = (ship for ship in fleet(public, side) if ship.game == game_on(campaign).name)
    return any(ship.battle is None for ship in known) or bool(yards_of(public, side)) or may_call_relief(public, side)
