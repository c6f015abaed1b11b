"""Who may give a side's fleet orders, which are sealed even from an umpire; and their receipts."""

from rules.campaign.starmap.events import MapNews
from rules.campaign.starmap.map import game_on, on_the_map, star_map_of
from rules.campaign.starmap.records import ShipLocation, SideHoldings
from rules.core.draft import Draft
from rules.core.events import Audience, Event
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View


def may_command(campaign: Campaign, user: int, side: int) -> bool:
    """Its players; or an umpire, for a side of the umpires' own that has none."""
    unmanned = campaign.get(Side, side).umpires_own and not campaign.players(side)
    return campaign.side_of(user) == side or (unmanned and campaign.info.is_umpire(user))


def commander_view(campaign: Campaign, user: int, side: int) -> View:
    """The campaign as that side knows it, for someone who may command it."""
    name = campaign.side_name(side)
    if not star_map_of(campaign).home_of(side):
        raise Refusal(f"{name} has no home on the map, whose homes were all taken.")
    if not may_command(campaign, user, side):
        peek = " `/umpire peek` shows them, and tells everyone." if campaign.info.is_umpire(user) else ""
        raise Refusal(f"The map and fleet orders of {name} are for its own players.{peek}")
    return View(campaign, user, side)


def take_command(draft: Draft, side: int) -> None:
    """Check that the author may order this side's fleet, and keep the computer from doing so this week."""
    draft.act_for(side, "That fleet")
    commander_view(draft, draft.author.id, side)
    holdings = draft.get(SideHoldings, side)
    earlier = holdings.ordered_by if holdings.ordered_week == draft.week else ()
    draft.update(holdings, ordered_week=draft.week, ordered_by=tuple(sorted({*earlier, draft.author.id})))


def side_meant(draft: Draft, typed: str | None) -> int:
    star_map_of(draft)
    return draft.side_named(typed).id if typed else draft.own_side("`side:Klingon`")


def location_of(campaign: Campaign, ship: Ship) -> ShipLocation:
    if not on_the_map(campaign, ship):
        raise Refusal(f"The map is for {game_on(campaign).title} ships, and {ship.name} is not one.")
    return campaign.get(ShipLocation, ship.id)


def confirm(draft: Draft, side: int, receipt: Event) -> None:
    """A receipt that teammates can read too."""
    draft.emit(receipt.replace(audience=Audience(sides=(side,), users=(draft.author.id,))))


def tell_side(draft: Draft, side: int, news: MapNews) -> None:
    draft.emit(news.replace(audience=Audience(sides=(side,))))


def tell_quietly(draft: Draft, side: int, news: MapNews) -> None:
    """For news that a public command may or may not cause."""
    tell_side(draft, side, news.replace(quiet=True))


def commanded(campaign: Campaign, user: int) -> list[SideHoldings]:
    return [holdings for holdings in campaign.all(SideHoldings) if may_command(campaign, user, holdings.side)]
