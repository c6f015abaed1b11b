"""Having the computer give a side's orders: for a side that nobody plays, or for a player who asks."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.battle.awards import share_by_need
from rules.campaign.players import MOST_SIDES, found_side
from rules.campaign.starmap.ai.planner import PlannedOrder, StarMapAI
from rules.campaign.starmap.contest.fleets import fleet_points, raise_fleet
from rules.campaign.starmap.contest.relief import call_relief
from rules.campaign.starmap.dispatches import names_of
from rules.campaign.starmap.events import BuildCancelled, FleetRaised, LaidDown, NewShip
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.hidden_dice import ai_random
from rules.campaign.starmap.map import StarMap, star_map_of
from rules.campaign.starmap.missions.away_missions import mission_at, party_briefing, send_party
from rules.campaign.starmap.movement.events import FleetOrdersCancelled, StaffAnswered, StaffOrder
from rules.campaign.starmap.movement.fleet_orders import ships_meant
from rules.campaign.starmap.permissions import commanded, confirm, location_of, side_meant, take_command
from rules.campaign.starmap.records import BuildOrder, SideHoldings
from rules.campaign.starmap.season_rules import rules_on_the_map, season_rules
from rules.campaign.starmap.setup.homes import give_home, keep_locations
from rules.campaign.starmap.ship_names import numbered
from rules.campaign.starmap.shipyards import cancel_build, order_build, room_to_build
from rules.core.draft import Command, Draft
from rules.core.events import Event
from rules.core.grouping import grouped
from rules.core.names import fold, matching
from rules.core.options import Level
from rules.core.participants import Side
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign, View

STAFF: Level = "captain"
"""The level at which it plans for a player, or stands in for one."""


def level_of(campaign: Campaign, side: int) -> Level:
    return STAFF if campaign.players(side) else campaign.options.computer


def give_orders(draft: Draft, side: int, level: Level, owner: int | None = None) -> list[Event]:
    """Returns their receipts. Planning for one player, it leaves the ships of a teammate who has given orders."""
    holdings = draft.get(SideHoldings, side)
    done = set(holdings.ordered_by) - {owner} if owner and holdings.ordered_week == draft.week else set()
    left = {ship.id for ship in fleet(draft, side) if ship.owner in done}
    planner = StarMapAI(View(draft, 0, side), lambda about: ai_random(draft, f"{side}:{draft.week}:{about}"), level)
    plan = [planned for planned in planner.fleet_orders() if planned.location.id not in left]
    for planned in plan:
        draft.update(planned.location, route=planned.route, stance=planned.stance, order=planned.order)
    alike = grouped(plan, lambda planned: (planned.location.system, planned.route, planned.stance, planned.order))
    receipts: list[Event] = [_receipt(draft, orders) for orders in alike.values()]
    for location, party in planner.parties():
        if location.id in left:
            continue
        send_party(draft, location, party)
        if mission := mission_at(draft, location):
            receipts.append(party_briefing(draft, location, mission, party))
    if system := planner.relief():
        receipts.append(call_relief(draft, side, system))
    for design, yard in planner.builds():
        if not room_to_build(draft, side):
            break
        build_order = order_build(draft, side, design, None, yard, owner)
        receipts.append(
            LaidDown(ship=NewShip(name=build_order.name, design=design.name), yard=yard, cost=design.points)
        )
    return receipts


def _receipt(draft: Draft, alike: list[PlannedOrder]) -> StaffOrder:
    first = alike[0]
    return StaffOrder(
        ships=names_of(draft, (planned.location for planned in alike)),
        system=first.location.system,
        destination=first.route[-1] if first.route else None,
        stance=first.stance,
        order=first.order,
    )


def give_ai_orders(draft: Draft) -> None:
    """Those of sides with nobody here, that have had no order this week. Its own sides' pools it shares at once."""
    for holdings in draft.all(SideHoldings):
        side = holdings.side
        if not draft.attending(side, draft.now) and holdings.ordered_week != draft.week:
            give_orders(draft, side, level_of(draft, side))
        if not draft.players(side):
            for ship in fleet(draft, side):
                if ship.battle is None:
                    share_by_need(draft, ship, ship.pool)


def order_computer_sides(draft: Draft) -> Iterator[FleetRaised]:
    """As the first week ends, it takes each vacant home, and gives any empty side a match for the largest fleet."""
    vacant = len(draft.get(StarMap, 0).homes) - len(draft.get(StarMap, 0).sides)
    for _ in range(min(vacant, MOST_SIDES - len(draft.all(Side)))):
        taken = {fold(side.name) for side in draft.all(Side)}
        names = rules_on_the_map(draft).sides
        name = next((name for name in names if fold(name) not in taken), None) or numbered(names[0], taken)
        give_home(draft, found_side(draft, name).id)
    strengths = {side: fleet_points(draft, side) for side in draft.get(StarMap, 0).sides}
    budget = max(strengths.values()) or season_rules().computer.fleet_points
    for side in (side for side, points in strengths.items() if not points):
        if ships := tuple(raise_fleet(draft, side, budget)):
            yield FleetRaised(side=draft.side_name(side), ships=ships)
    keep_locations(draft)
    survey(draft)


class AskStaff(Command):
    kind: Literal["ask-staff"] = "ask-staff"
    sealed: ClassVar[bool] = True
    side: str | None = None

    def apply(self, draft: Draft) -> None:
        side = side_meant(draft, self.side)
        take_command(draft, side)
        receipts = give_orders(draft, side, STAFF, draft.author.id)
        confirm(draft, side, StaffAnswered(what="orders-given"))
        for receipt in receipts or [StaffAnswered(what="nothing-to-order")]:
            confirm(draft, side, receipt)


class CancelOrders(Command):
    """Ships' routes, missions and weekly orders; or a build order, with a refund."""

    kind: Literal["cancel-orders"] = "cancel-orders"
    sealed: ClassVar[bool] = True
    ship: str

    def apply(self, draft: Draft) -> None:
        star_map_of(draft)
        for holdings in commanded(draft, draft.author.id):
            side = holdings.side
            known: list[BuildOrder | Ship] = [*holdings.builds, *fleet(draft, side)]
            named = matching(self.ship, known)
            if build_order := next((build_order for build_order in holdings.builds if named == [build_order]), None):
                take_command(draft, side)
                cancel_build(draft, side, build_order, refund=True)
                confirm(draft, side, BuildCancelled(name=build_order.name, refund=build_order.design.points))
                return
        ships, _ = ships_meant(draft, self.ship)
        take_command(draft, side := ships[0].side)
        idle = [draft.update(location_of(draft, s), route=(), party=(), order=None, stance="engage") for s in ships]
        confirm(draft, side, FleetOrdersCancelled(ships=names_of(draft, idle), system=idle[0].system))
