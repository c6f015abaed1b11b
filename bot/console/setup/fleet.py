"""A player buys a first fleet for a season."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME
from bot.console.screen import BACK, Link, Row, Screen, buttons
from bot.console.screens.workshop import workshop_link
from bot.messages.markdown import bold, bullets, lines, paragraphs, plain, when
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.planning.fleets import (
    add_and_remove,
    cost,
    names_of,
    on_sale,
    ready_fleets,
    suggested_fleet,
    tally,
)
from rules.campaign.planning.purchases import BuyFleet, ListFleet, listed_fleet, points_to_spend
from rules.campaign.starmap.map import StarMap
from rules.core.choices import Choice, Menu
from rules.core.participants import Side
from rules.core.ships import Design, fleet
from rules.core.state import View


def fleet_topics(view: View, now: datetime) -> Iterator[Topic]:
    """Once a side has ships and no list, the week's own menu spends what is left."""
    side = view.side
    if side is None or not (points := points_to_spend(view, side)):
        return
    listed = view.find(ShoppingList, side) is not None
    affordable = (design.points <= points for design in on_sale(view, view.get(StarMap, 0).game).values())
    if (listed or not fleet(view, side)) and any(affordable):
        link = Link("Buy your fleet", partial(_screen, view, side, points), f"{points} points", "buy")
        yield Topic(link, due=listed and not fleet(view, side))


def fleet_lines(ships: Sequence[Design], allowance: int) -> str:
    left = allowance - cost(ships)
    balance = f"{bold(str(abs(left)))} {'left' if left >= 0 else 'over'}"
    largest_first = names_of(sorted(ships, key=lambda design: -design.points))
    return paragraphs(bullets(map(plain, tally(largest_first))), f"{cost(ships)} of {allowance} points: {balance}.")


def _screen(view: View, side: int, points: int) -> Screen:
    ships, game, culture = listed_fleet(view, side), view.get(StarMap, 0).game, view.get(Side, side).culture

    def command(names: tuple[str, ...]) -> ListFleet:
        return ListFleet(designs=names)

    def picks() -> Iterator[Choice]:
        suggested = suggested_fleet(game, points, culture)
        yield Choice("The suggested fleet", command(names_of(suggested)), f"{cost(suggested)} points")
        yield from ready_fleets(game, command, points)

    def text() -> str:
        note = f"-# Only your side sees this list until it is launched: by you, or else {when(view.info.week_due)}."
        head = f"{bold(view.side_name(side))}: " + ("launch this fleet, or change it" if ships else "buy your fleet")
        return lines(head, fleet_lines(ships, points), note * bool(ships))

    deeds = (Choice("Launch the fleet", BuyFleet(), chosen=True), Choice("Clear", command(()))) if ships else ()
    rows: list[Row | Menu] = [
        *add_and_remove(view, game, culture, ships, points, command),
        Menu("Pick a fleet", picks),
        buttons(*deeds, workshop_link(view, BACK), HOME),
    ]
    return Screen(text, rows, quiet=True)
