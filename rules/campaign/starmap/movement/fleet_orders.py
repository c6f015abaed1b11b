"""A side's sealed orders for its ships: where to go, in what stance, and how to spend the week."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.campaign.starmap.dispatches import MOST_NAMED, names_of
from rules.campaign.starmap.fog_of_war import enemies_seen
from rules.campaign.starmap.map import StarMap, on_the_map, star_map_of
from rules.campaign.starmap.movement.retreat import design_of, stranded
from rules.campaign.starmap.permissions import bridge_of, commanded, confirm, location_of, take_command
from rules.campaign.starmap.records import STANCES, ShipLocation, SideHoldings
from rules.core.draft import Command, Draft
from rules.core.english import count, listed
from rules.core.names import choose, fold, matching, names_in
from rules.core.refusal import Refusal
from rules.core.ships import Ship, WeeklyOrder, fleet, own_ship, own_ships, tell_owner
from rules.core.state import Campaign
from rules.fullthrust.ship import FullThrustShip


def is_own_yard(campaign: Campaign, side: int, system: str) -> bool:
    return campaign.get(StarMap, 0).system(system).yard and system in campaign.get(SideHoldings, side).systems


def duty_at(campaign: Campaign, station: ShipLocation) -> WeeklyOrder:
    """With no order, a damaged ship that waits at its own yard docks, unless an enemy is in sight a lane away."""
    may_dock = (
        is_own_yard(campaign, station.side, station.system) and campaign.get(FullThrustShip, station.id).damage > 0
    )
    if station.order:
        return "ready" if station.order == "repair" and not may_dock else station.order
    near = (station.system, *campaign.get(StarMap, 0).system(station.system).lanes)
    safe = not any(enemies_seen(campaign, station.side, system) for system in near)
    return "repair" if may_dock and safe and not station.route else "ready"


def ships_meant(draft: Draft, typed: str) -> tuple[list[Ship], set[int]]:
    """Ships with commas between, and the ids of those named singly. A system stands for the side's ships in it."""
    atlas, own = star_map_of(draft), draft.side_of(draft.author.id)
    sides = [own] if own else [admiralty.side for admiralty in commanded(draft, draft.author.id)]
    ours = [ship for ship in fleet(draft) if ship.side in sides]
    known = [*(ship.name for ship in fleet(draft.view())), *(system.name for system in atlas.systems)]
    ships: list[Ship] = []
    singled = set()
    for name in dict.fromkeys(names_in(typed, known)):
        exact = any(fold(ship.name) == fold(name) for ship in ours)
        place = any(fold(system.name) == fold(name) for system in atlas.systems)
        if not exact and (place or (matching(name, atlas.systems) and not matching(name, ours))):
            system = atlas.system_named(name).name
            there = {station.id for station in draft.all(ShipLocation) if station.system == system}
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
            bridge_of(draft, draft.author.id, own)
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
        atlas, stance = star_map_of(draft), choose(self.stance or "engage", STANCES, "stance")
        destination = atlas.system_named(self.destination).name
        groups: dict[str, list[ShipLocation]] = {}
        for ship in ships:
            station = location_of(draft, ship)
            route = atlas.routes_from(station.system)[destination]
            order = None if route and station.order == "repair" else station.order
            groups.setdefault(station.system, []).append(draft.update(station, route=route, stance=stance, order=order))
            tell_owner(draft, ship, f"sent {ship.name} to {destination}")
        left = [station for group in groups.values() for station in _without_a_tug(draft, group)]
        for station in left:
            if station.id in singled or len(left) == len(ships):
                raise Refusal(_why_stranded(draft, station))
            draft.update(station, route=())
        going = ([station for station in group if station not in left] for group in groups.values())
        lines = [*(_voyage(draft, group) for group in going if group), f"Stance: {stance}."]
        confirm(draft, side, " ".join([*lines, *(_why_stranded(draft, station) for station in left[:MOST_NAMED])]))


def _without_a_tug(draft: Draft, group: Sequence[ShipLocation]) -> list[ShipLocation]:
    """A tug that already has orders for the same way will do."""
    first = group[0]
    convoy = [
        s for s in draft.all(ShipLocation) if (s.side, s.system, s.route) == (first.side, first.system, first.route)
    ]
    return [station for station in stranded(draft, convoy) if station in group] if first.route else []


def _why_stranded(campaign: Campaign, station: ShipLocation) -> str:
    name, design = campaign.get(Ship, station.id).name, design_of(campaign, station.id)
    if design.base:
        return f"{name} is a base, and never leaves {station.system}."
    return f"{name} has no FTL drive, and leaves {station.system} only with a tug that has room for mass {design.mass}."


def _voyage(draft: Draft, group: Sequence[ShipLocation]) -> str:
    names, start, route = names_of(draft, group), group[0].system, group[0].route
    if not route:
        return f"{names} will hold at {start}."
    way = f" by way of {listed(route[:-1])}" if route[1:] else ""
    busy = any(draft.get(Ship, station.id).battle for station in group)
    when = "once the battle there is over" if busy else f"arriving as week {draft.week + len(route)} begins"
    return f"{names} will go from {start} to {route[-1]}{way}: {count(len(route), 'lane')}, {when}."


_WARNINGS: dict[WeeklyOrder, str] = {
    "train": "will train this week, and be caught at Green alert by any enemy",
    "repair": "will dock this week, and be caught at White alert by any enemy",
    "ready": "will stand ready this week",
}


def order_on_the_map(draft: Draft, ships: Sequence[Ship], order: WeeklyOrder) -> None:
    """A weekly order is sealed here, since it sets the alert in which a ship is caught."""
    side = ships[0].side
    take_command(draft, side)
    stations = [location_of(draft, ship) for ship in ships]
    hindrances = dict(_why_not_dock(draft, stations)) if order == "repair" else {}
    if len(hindrances) == len(stations):
        raise Refusal(hindrances[stations[0].id])
    taking = [draft.update(station, order=order) for station in stations if station.id not in hindrances]
    for ship in draft.each(Ship, (station.id for station in taking)):
        tell_owner(draft, ship, f"ordered {ship.name} to {order} this week")
    waits = " Any route waits a week." if order == "repair" and any(station.route for station in taking) else ""
    busy = [station for station in taking if draft.get(Ship, station.id).battle and order != "ready"]
    unless = f" The order lapses for {names_of(draft, busy)} if the battle outlasts the week." if busy else ""
    confirm(draft, side, f"{names_of(draft, taking)} {_WARNINGS[order]}.{waits}{unless}")


def _why_not_dock(draft: Draft, stations: Sequence[ShipLocation]) -> Iterator[tuple[int, str]]:
    for station in stations:
        name = draft.get(Ship, station.id).name
        if not draft.get(FullThrustShip, station.id).damage:
            yield station.id, f"{name} has no hull damage. Its crew mend all else when the week turns."
        elif not is_own_yard(draft, station.side, station.system):
            yield station.id, f"A hull is repaired only at a yard of its own side, and {name} is at {station.system}."
