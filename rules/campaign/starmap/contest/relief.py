"""The way back for a side that has lost its fleet or its yards. It is as sealed as building is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.campaign.diplomacy.treaties import at_war
from rules.campaign.fleet.ships import MOST_SHIPS
from rules.campaign.starmap.contest.events import ReliefArrived, ReliefCalled
from rules.campaign.starmap.contest.fleets import designs_within, fleet_points, known_fleets
from rules.campaign.starmap.dispatches import Dispatches
from rules.campaign.starmap.events import NewShip
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.permissions import confirm, side_meant, take_command
from rules.campaign.starmap.records import BuildOrder, ReliefOrder, SideHoldings, contested, holder_of
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.ship_names import next_name
from rules.campaign.starmap.shipyards import launch_unseen
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import fleet
from rules.core.state import Campaign, View


@dataclass(frozen=True)
class ReliefNeed:
    points: int
    """The worth of the ships that it is due."""
    depot: bool


def need_of(campaign: Campaign, side: int) -> ReliefNeed | None:
    """None in the first week, when fleets are still chosen, and in the last, when relief would come too late."""
    star_map, rule = campaign.get(StarMap, 0), season_rules().relief
    if not star_map.first_week < campaign.week < star_map.last_week:
        return None
    own, largest = fleet_points(campaign, side), max(known_fleets(campaign))
    beaten = not own or own < rule.below * largest
    points = sum(d.points for d in designs_within(campaign, side, round(rule.up_to * largest) - own)) if beaten else 0
    holdings = campaign.get(SideHoldings, side)
    yards = (s for s in map(star_map.system, holdings.systems) if s.yard or s.yard_reopens or s.name == holdings.depot)
    depot = bool(holdings.systems) and not any(yards)
    return ReliefNeed(points, depot) if points or depot else None


def relief_systems(campaign: Campaign, side: int) -> list[str]:
    """Its own with no battle, the nearest to home first. With none, any enemy's or free one but a home."""
    star_map, need = campaign.get(StarMap, 0), need_of(campaign, side)
    closed = contested(campaign)
    holders = {n: holder_of(campaign, n) for n in star_map.routes_from(star_map.home_of(side) or "") if n not in closed}
    own = [name for name, holder in holders.items() if holder == side]
    if own or not (need and need.points):
        return own if need else []
    homes = {home.system for home in star_map.homes if home.side != side}
    return [n for n, holder in holders.items() if n not in homes and (not holder or at_war(campaign, side, holder))]


def may_call_relief(campaign: Campaign, side: int) -> bool:
    """Whether it is due relief, and has not yet called for it."""
    return campaign.get(SideHoldings, side).relief is None and bool(relief_systems(campaign, side))


def call_relief(draft: Draft, side: int, system: str) -> ReliefCalled:
    need, holdings = need_of(draft, side), draft.get(SideHoldings, side)
    assert need
    order = ReliefOrder(system=system, points=need.points, depot=need.depot and system in holdings.systems)
    draft.update(holdings, relief=order)
    return ReliefCalled(system=system, points=order.points, depot=order.depot)


class CallRelief(Command):
    kind: Literal["call-relief"] = "call-relief"
    sealed: ClassVar[bool] = True
    system: str

    def apply(self, draft: Draft) -> None:
        side = side_meant(draft, None)
        take_command(draft, side)
        system, systems = draft.get(StarMap, 0).system_named(self.system).name, relief_systems(draft, side)
        if not systems:
            raise Refusal("Your side can call for no relief now. `/rule relief` says when it can.")
        if system not in systems:
            raise Refusal(f"Relief cannot go to {system}. It can go to {listed(systems, 'or', most=8)}.")
        confirm(draft, side, call_relief(draft, side, system))


def bring_relief(draft: Draft, side: int, ids: Iterator[int], dispatches: Dispatches) -> None:
    """If a battle or a treaty has since closed its system, it goes to the first that is open."""
    order = draft.get(SideHoldings, side).relief
    if order is None:
        return
    holder, systems = holder_of(draft, order.system), relief_systems(draft, side)
    is_open = order.system not in contested(draft) and (holder == side or order.system in systems)
    system = order.system if is_open else next(iter(systems), None)
    draft.update(draft.get(SideHoldings, side), relief=None)
    if system is None:
        return
    ships = []
    for design in designs_within(draft, side, order.points) if order.points else ():
        if len(fleet(draft)) < MOST_SHIPS:
            name = next_name(View(draft, 0, side), side, [b.name for b in draft.get(SideHoldings, side).builds])
            ships.append(launch_unseen(draft, side, BuildOrder(name=name, design=design, yard=system), next(ids)))
    holdings = draft.get(SideHoldings, side)
    depot = order.depot and system in holdings.systems
    draft.update(holdings, lent=(*holdings.lent, *(s.id for s in ships)), depot=system if depot else holdings.depot)
    if ships or depot:
        new = tuple(NewShip(name=ship.name, design=ship.design) for ship in ships)
        dispatches.add(side, ReliefArrived(system=system, ships=new, depot=depot))
