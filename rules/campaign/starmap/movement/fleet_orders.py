"""A side's sealed orders for its ships: where to go, in what stance, and how to spend the week."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.campaign.fleet.events import OwnersShipUsed
from rules.campaign.starmap.dispatches import names_of
from rules.campaign.starmap.fog_of_war import enemies_seen
from rules.campaign.starmap.map import StarMap, game_on, on_the_map, season_of, star_map_of
from rules.campaign.starmap.movement.events import (
    DutyOrdered,
    FleetOrdered,
    LeftBehind,
    OrdersKept,
    ShipSentByOther,
    Voyage,
)
from rules.campaign.starmap.movement.ftl_and_tugs import mobility_of, stranded
from rules.campaign.starmap.permissions import commanded, commander_view, confirm, location_of, side_meant, take_command
from rules.campaign.starmap.records import STANCES, ShipLocation, SideHoldings
from rules.core.draft import Command, Draft
from rules.core.names import choose, fold, matching, names_in
from rules.core.refusal import Refusal
from rules.core.ships import Ship, WeeklyOrder, fleet, notify_owner, own_ship, own_ships
from rules.core.state import Campaign


def is_own_yard(campaign: Campaign, side: int, system: str) -> bool:
    holdings = campaign.get(SideHoldings, side)
    return system in holdings.systems and (system == holdings.depot or campaign.get(StarMap, 0).system(system).yard)


def hull_damage(campaign: Campaign, ship: int) -> int:
    return game_on(campaign).hull_damage(campaign, campaign.get(Ship, ship))


def duty_at(campaign: Campaign, location: ShipLocation) -> WeeklyOrder:
    """With no order, a damaged ship that waits at its own yard docks, unless an enemy is in sight a lane away."""
    may_dock = is_own_yard(campaign, location.side, location.system) and hull_damage(campaign, location.id) > 0
    if location.order:
        return "ready" if location.order == "repair" and not may_dock else location.order
    near = (location.system, *campaign.get(StarMap, 0).system(location.system).lanes)
    safe = not any(enemies_seen(campaign, location.side, system) for system in near)
    return "repair" if may_dock and safe and not location.route else "ready"


def ships_meant(draft: Draft, typed: str) -> tuple[list[Ship], set[int]]:
    """Ships with commas between, and the ids of those named singly. A system stands for the side's ships in it."""
    star_map, own = star_map_of(draft), draft.side_of(draft.author.id)
    sides = [own] if own else [holdings.side for holdings in commanded(draft, draft.author.id)]
    ours = [ship for ship in fleet(draft) if ship.side in sides]
    known = [*(ship.name for ship in fleet(draft.view())), *(system.name for system in star_map.systems)]
    ships: list[Ship] = []
    singled = set()
    for name in dict.fromkeys(names_in(typed, known)):
        exact = any(fold(ship.name) == fold(name) for ship in ours)
        place = any(fold(system.name) == fold(name) for system in star_map.systems)
        if not exact and (place or (matching(name, star_map.systems) and not matching(name, ours))):
            system = star_map.system_named(name).name
            there = {location.id for location in draft.all(ShipLocation) if location.system == system}
            if not any(ship.id in there for ship in ours):
                raise Refusal(f"Your side has no ship at {system}. `/fleet map` shows where they are.")
            ships += [ship for ship in ours if ship.id in there]
        elif fold(name) == "all":
            ships += [ship for ship in own_ships(draft, name) if on_the_map(draft, ship)]
        else:
            ships.append(own_ship(draft, name))
            singled.add(ships[-1].id)
    if not ships:
        if own:
            commander_view(draft, draft.author.id, own)
        raise Refusal("That names no ship on the map. Give `ships` as names with commas, a system, or `all`.")
    if len({ship.side for ship in ships}) > 1:
        raise Refusal("Those ships are of more than one side. Order one side's at a time.")
    return list({ship.id: ship for ship in ships}.values()), singled


class MoveFleet(Command):
    kind: Literal["move-fleet"] = "move-fleet"
    sealed: ClassVar[bool] = True
    ships: str
    destination: str
    stance: str | None = None

    def apply(self, draft: Draft) -> None:
        ships, singled = ships_meant(draft, self.ships)
        side = ships[0].side
        take_command(draft, side)
        star_map, stance = star_map_of(draft), choose(self.stance or "engage", STANCES, "stance")
        destination = star_map.system_named(self.destination).name
        groups: dict[str, list[ShipLocation]] = {}
        for ship in ships:
            location = location_of(draft, ship)
            route = star_map.routes_from(location.system)[destination]
            order = None if route and location.order == "repair" else location.order
            groups.setdefault(location.system, []).append(
                draft.update(location, route=route, stance=stance, order=order)
            )
            notify_owner(draft, ship, ShipSentByOther(by=draft.author.name, ship=ship.name, destination=destination))
        left = [location for group in groups.values() for location in _without_a_tug(draft, group)]
        for location in left:
            if location.id in singled or len(left) == len(ships):
                raise Refusal(why_left_behind(_left_behind(draft, location)))
            draft.update(location, route=())
        going = ([location for location in group if location not in left] for group in groups.values())
        voyages = tuple(_voyage(draft, group) for group in going if group)
        behind = tuple(_left_behind(draft, location) for location in left)
        confirm(draft, side, FleetOrdered(voyages=voyages, stance=stance, left=behind))


def _without_a_tug(draft: Draft, group: Sequence[ShipLocation]) -> list[ShipLocation]:
    """A tug that already has orders for the same way will do."""
    first = group[0]
    convoy = [
        s for s in draft.all(ShipLocation) if (s.side, s.system, s.route) == (first.side, first.system, first.route)
    ]
    return [location for location in stranded(draft, convoy) if location in group] if first.route else []


def _left_behind(campaign: Campaign, location: ShipLocation) -> LeftBehind:
    ship = campaign.get(Ship, location.id)
    return LeftBehind(ship=ship.name, system=location.system, mass=ship.mass, base=mobility_of(campaign, ship.id).base)


def why_left_behind(left: LeftBehind) -> str:
    if left.base:
        return f"{left.ship} is a base, and never leaves {left.system}."
    return f"{left.ship} has no FTL drive, and leaves {left.system} only with a tug that has room for mass {left.mass}."


def _voyage(draft: Draft, group: Sequence[ShipLocation]) -> Voyage:
    route, busy = group[0].route, any(draft.get(Ship, location.id).battle for location in group)
    arrives = None if busy else draft.week + len(route)
    return Voyage(ships=names_of(draft, group), start=group[0].system, route=route, arrives=arrives)


class KeepOrders(Command):
    """Say that this week's orders stand as they are."""

    kind: Literal["keep-orders"] = "keep-orders"
    sealed: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        side = side_meant(draft, None)
        take_command(draft, side)
        confirm(draft, side, OrdersKept())


class OrderFleet(Command):
    """One weekly order for several ships."""

    kind: Literal["order-fleet"] = "order-fleet"
    sealed: ClassVar[bool] = True
    ships: str
    order: WeeklyOrder

    def apply(self, draft: Draft) -> None:
        order_on_the_map(draft, ships_meant(draft, self.ships)[0], self.order)


def order_on_the_map(draft: Draft, ships: Sequence[Ship], order: WeeklyOrder) -> None:
    """A weekly order is sealed here, since it sets the alert in which a ship is caught."""
    side = ships[0].side
    take_command(draft, side)
    locations = [location_of(draft, ship) for ship in ships]
    hindrances = dict(_why_not_dock(draft, locations)) if order == "repair" else {}
    if len(hindrances) == len(locations):
        raise Refusal(hindrances[locations[0].id])
    taking = [draft.update(location, order=order) for location in locations if location.id not in hindrances]
    for ship in draft.each(Ship, (location.id for location in taking)):
        notify_owner(draft, ship, OwnersShipUsed(by=draft.author.name, ship=ship.ref, what=order))
    alert = season_of(draft).alert_when_met(order, surprised=False, failed_to_surprise=False)
    waits = order == "repair" and any(location.route for location in taking)
    busy = [location for location in taking if draft.get(Ship, location.id).battle and order != "ready"]
    confirm(
        draft,
        side,
        DutyOrdered(
            ships=names_of(draft, taking), order=order, alert=alert, route_waits=waits, in_battle=names_of(draft, busy)
        ),
    )


def _why_not_dock(draft: Draft, locations: Sequence[ShipLocation]) -> Iterator[tuple[int, str]]:
    for location in locations:
        name = draft.get(Ship, location.id).name
        if not hull_damage(draft, location.id):
            yield location.id, f"{name} has no hull damage. Its crew mend all else when the week turns."
        elif not is_own_yard(draft, location.side, location.system):
            yield location.id, f"A hull is repaired only at a yard of its own side, and {name} is at {location.system}."
