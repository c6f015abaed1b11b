"""Building new ships."""

import itertools
from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.campaign.fleet.designs import design_named
from rules.campaign.fleet.recruits import fill_berths
from rules.campaign.fleet.ships import MOST_SHIPS
from rules.campaign.games import GAMES
from rules.campaign.starmap.dispatches import Dispatches
from rules.campaign.starmap.events import LaidDown, NewShip, YardReopened
from rules.campaign.starmap.hidden_dice import ai_random
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.movement.fleet_orders import is_own_yard
from rules.campaign.starmap.peoples import require_buildable
from rules.campaign.starmap.permissions import confirm, side_meant, take_command
from rules.campaign.starmap.records import BuildOrder, ShipLocation, SideHoldings, contested
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.ship_names import next_name, numbered
from rules.campaign.starmap.week_news import LaunchFailed, ShipLaunched
from rules.campaign.teams.shares import new_owner
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.last_seen import LastSeen
from rules.core.names import fold, new_name
from rules.core.participants import IdCounter
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship, fleet
from rules.core.state import Campaign, View
from rules.officers.officer import aboard


def yards_of(campaign: Campaign, side: int) -> list[str]:
    """The nearest to home first."""
    star_map = campaign.get(StarMap, 0)
    return [name for name in star_map.routes_from(star_map.home_of(side) or "") if is_own_yard(campaign, side, name)]


def wreck_yard(draft: Draft, system: str) -> int:
    """Returns the week in which it reopens."""
    reopens = draft.week + season_rules().battles.raid_weeks
    _set_yard(draft, system, reopens)
    return reopens


def reopen_yards(draft: Draft) -> None:
    for system in draft.get(StarMap, 0).systems:
        if system.yard_reopens and system.yard_reopens <= draft.week:
            _set_yard(draft, system.name, None)
            draft.emit(YardReopened(system=system.name, quiet=True))


def _set_yard(draft: Draft, name: str, reopens: int | None) -> None:
    star_map = draft.get(StarMap, 0)
    changed = star_map.system(name).replace(yard=not reopens, yard_reopens=reopens)
    draft.update(star_map, systems=tuple(changed if each.name == name else each for each in star_map.systems))


def room_to_build(campaign: Campaign, side: int) -> bool:
    """Other sides' build orders and unseen ships are sealed, and so do not count."""
    return len(fleet(_known_to(campaign, side))) + len(campaign.get(SideHoldings, side).builds) < MOST_SHIPS


def order_build(draft: Draft, side: int, design: Design, name: str | None, yard: str, owner: int | None) -> BuildOrder:
    holdings = draft.get(SideHoldings, side)
    require_buildable(draft, side, design)
    if design.points > holdings.supply:
        raise Refusal(f"A {design.name} costs {design.points} supply, and your side has {holdings.supply}.")
    if not room_to_build(draft, side):
        raise Refusal(f"This campaign has {MOST_SHIPS} ships afloat or building, which is the most.")
    promised = [build_order.name for build_order in holdings.builds]
    known = _known_to(draft, side)
    name = new_name(name or next_name(known, side, promised), "ship", [*promised, *(s.name for s in fleet(known))])
    build_order = BuildOrder(name=name, design=design, yard=yard, owner=owner)
    draft.update(holdings, supply=holdings.supply - design.points, builds=(*holdings.builds, build_order))
    return build_order


def cancel_build(draft: Draft, side: int, build_order: BuildOrder, refund: bool) -> None:
    holdings = draft.get(SideHoldings, side)
    builds = tuple(other for other in holdings.builds if other.name != build_order.name)
    draft.update(holdings, builds=builds, supply=holdings.supply + build_order.design.points * refund)


class Build(Command):
    kind: Literal["build"] = "build"
    sealed: ClassVar[bool] = True
    design: str
    name: str | None = None
    yard: str | None = None
    side: str | None = None

    def apply(self, draft: Draft) -> None:
        side = side_meant(draft, self.side)
        take_command(draft, side)
        yards = yards_of(draft, side)
        if not yards:
            raise Refusal("Your side holds no yard. `/fleet map` shows where they are.")
        yard = draft.get(StarMap, 0).system_named(self.yard).name if self.yard else yards[0]
        if yard not in yards:
            raise Refusal(f"Your side has no yard at {yard}. It can build at {listed(yards, 'or')}.")
        build_order = order_build(draft, side, design_named(draft, self.design), self.name, yard, draft.author.id)
        ship = NewShip(name=build_order.name, design=build_order.design.name)
        left = draft.get(SideHoldings, side).supply
        confirm(draft, side, LaidDown(ship=ship, yard=yard, cost=build_order.design.points, supply_left=left))


def finish_builds(draft: Draft, side: int, ids: Iterator[int], dispatches: Dispatches) -> None:
    """A new ship waits while there is a battle at its yard or that is wrecked, and is refunded if the yard is lost."""
    holdings = draft.get(SideHoldings, side)
    for build_order in holdings.builds:
        if build_order.yard in contested(draft):
            dispatches.add(side, LaunchFailed(name=build_order.name, yard=build_order.yard, refunded=False))
        elif build_order.yard not in holdings.systems or len(fleet(draft)) >= MOST_SHIPS:
            cancel_build(draft, side, build_order, refund=True)
            dispatches.add(side, LaunchFailed(name=build_order.name, yard=build_order.yard, refunded=True))
        elif draft.get(StarMap, 0).system(build_order.yard).yard_reopens:
            dispatches.add(
                side, LaunchFailed(name=build_order.name, yard=build_order.yard, refunded=False, wrecked=True)
            )
        else:
            cancel_build(draft, side, build_order, refund=False)
            ship = launch_unseen(draft, side, build_order, next(ids))
            crew = len(aboard(draft, ship.id))
            dispatches.add(
                side,
                ShipLaunched(
                    ship=ship.ref, design=ship.design, yard=build_order.yard, officers=crew, berths=ship.berths
                ),
            )


def ids_for_the_week(draft: Draft, side: int) -> Iterator[int]:
    """As many are set aside whatever is launched, so that no id tells of a launch, nor one ship's of another."""
    first = draft.new_id()
    draft.update(draft.get(IdCounter, 0), last=first + 2 * MOST_SHIPS)
    return itertools.count(first + int(ai_random(draft, f"ids:{side}:{draft.week}") * MOST_SHIPS))


def _known_to(campaign: Campaign, side: int) -> View:
    return View(campaign, 0, side)


def launch_unseen(draft: Draft, side: int, build_order: BuildOrder, id: int) -> Ship:
    """A ship with its name may have come to light meanwhile."""
    design = build_order.design
    game = GAMES[design.game]
    ship = Ship(
        id=id,
        name=numbered(build_order.name, {fold(ship.name) for ship in fleet(_known_to(draft, side))}),
        side=side,
        owner=new_owner(draft, side, build_order.owner),
        game=design.game,
        design=design.name,
        points=design.points,
        mass=design.mass,
        berths=design.berths,
        has_pool=game.why_no_pool is None or design.berths > 0,
        has_label=game.has_labels,
    )
    draft.put(LastSeen(id=id, side=side, known=draft.put(ship), known_to=()))
    draft.put(ShipLocation(id=id, side=side, system=build_order.yard))
    game.launch(draft, id, design)
    fill_berths(draft, ship)
    return ship
