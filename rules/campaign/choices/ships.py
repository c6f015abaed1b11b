"""New ships, from a yard or from the allowance; and the weekly orders of ships that are on no star map."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.battle.awards import awards
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.ships import MOST_SHIPS, Commission, OrderShip
from rules.campaign.games import GAMES, game_of
from rules.campaign.planning.fleets import own_first
from rules.campaign.starmap.ai.orders import CancelOrders
from rules.campaign.starmap.map import StarMap, game_on, on_the_map
from rules.campaign.starmap.peoples import buildable, season_designs
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.ship_names import next_name
from rules.campaign.starmap.shipyards import Build, room_to_build, yards_of
from rules.campaign.week import duty_of
from rules.core.choices import Choice, Menu
from rules.core.english import count
from rules.core.grouping import grouped
from rules.core.names import fold
from rules.core.participants import Side
from rules.core.ships import Design, Ship, WeeklyOrder, fleet
from rules.core.state import View


def _in_order(view: View, side: int, offered: Iterable[Design], most: int | None) -> list[Design]:
    """The side's own sort of ship first, and of each sort the dearest."""
    within = (design for design in offered if most is None or design.points <= most)
    return own_first(sorted(within, key=lambda design: (-design.points, design.name)), view.get(Side, side).culture)


def _size(design: Design) -> str:
    return f" · mass {design.mass}" * bool(design.mass) + f" · {count(design.berths, 'officer')}" * bool(design.berths)


def build_choices(view: View, side: int) -> Iterator[Choice | Menu]:
    """At the yard nearest home; and then at the others."""
    holdings, yards = view.get(SideHoldings, side), yards_of(view, side)
    affordable = _in_order(view, side, buildable(view, side), holdings.supply)

    def at(yard: str) -> Iterator[Choice]:
        for design in affordable:
            detail = f"{design.points} supply{_size(design)} · at {yard}"
            yield Choice(design.name, Build(design=design.name, yard=yard), detail)

    for order in holdings.builds:
        yield Choice(f"Cancel {order.name}", CancelOrders(ship=order.name), f"{order.design.points} supply back")
    if affordable and yards and room_to_build(view, side):
        yield from (Menu(f"Build at {yard}", partial(at, yard), "Another yard") for yard in yards[1:])
        yield from at(yards[0])


def allowance(view: View, side: int) -> int:
    """What is left to commission ships with. On a star map it lapses after the first week."""
    star_map = view.find(StarMap, 0)
    lapsed = star_map is not None and star_map.home_of(side) and view.week > star_map.first_week
    return 0 if lapsed else max(0, view.options.fleet_points - view.get(Side, side).commissioned)


def commission_choices(view: View, side: int) -> Iterator[Choice | Menu]:
    """The designs of the game that is being played, after a menu for each other game, unless there is a map.

    Off the map, a ship beyond the allowance may be had too, but comes with no new crew.
    """
    left, afloat, mapped = allowance(view, side), fleet(view), view.find(SideHoldings, side) is not None
    if len(afloat) >= MOST_SHIPS or (mapped and not left):
        return
    played = next((ship.game for ship in fleet(view, side) or afloat), next(iter(GAMES)))
    named = list({fold(design.name): design for design in reversed(designs(view))}.values())
    if view.find(StarMap, 0):
        played, named = game_on(view).name, season_designs(view)
    known = _in_order(view, side, named, left if mapped else None)
    by_game, name = grouped(known, lambda design: design.game), next_name(view, side)

    def choices(offered: Iterable[Design]) -> Iterator[Choice]:
        for design in sorted(offered, key=lambda design: design.points > left):
            crew = " · over the allowance: crew from the reserve" if design.points > left else _size(design)
            yield Choice(design.name, Commission(design=design.name, name=name), f"{design.points} points{crew}")

    for game in (game for game in by_game if game != played):
        yield Menu(f"{GAMES[game].title} designs", partial(choices, by_game[game]))
    yield from choices(by_game.get(played, ()))


def lacks_a_first_ship(view: View, side: int) -> bool:
    """It has none afloat, and may commission one."""
    return not fleet(view, side) and any(commission_choices(view, side))


def ships_off_the_map(view: View, side: int) -> list[Ship]:
    """Those that no battle holds, the reader's first."""
    ships = (ship for ship in fleet(view, side) if ship.battle is None and not on_the_map(view, ship))
    return sorted(ships, key=lambda ship: ship.owner != view.user)


def weekly_order_menus(view: View, side: int) -> Iterator[Menu]:
    for ship in ships_off_the_map(view, side):
        detail = f"{game_of(ship).condition(view, ship)} · {duty_of(view, ship)}"
        yield Menu(ship.name, partial(_weekly_orders, view, ship), detail)


def _weekly_orders(view: View, ship: Ship) -> Iterator[Choice]:
    def choice(label: str, order: WeeklyOrder, effect: str) -> Choice:
        return Choice(label, OrderShip(ship=f"#{ship.id}", order=order), effect, chosen=duty_of(view, ship) == order)

    if game_of(ship).needs_repair(view, ship):
        yield choice("Repair", "repair", "A week in dock")
    if ship.has_pool:
        yield choice("Train", "train", f"{count(awards()['training'].points, 'point')} for its crew")
    yield choice("Stand ready", "ready", "Neither train nor repair")
