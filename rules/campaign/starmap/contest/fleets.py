"""Fleets that a side is given, and the strengths by which they are measured."""

from collections.abc import Iterator

from rules.campaign.fleet.ships import MOST_SHIPS, launch
from rules.campaign.starmap.events import NewShip
from rules.campaign.starmap.map import StarMap, on_the_map
from rules.campaign.starmap.peoples import stock_designs
from rules.campaign.starmap.ship_names import next_name
from rules.core.draft import Draft
from rules.core.ships import Design, fleet
from rules.core.state import Campaign, View
from rules.officers.officer import Officer
from rules.officers.points_and_promotion import MOST_OFFICERS


def fleet_points(campaign: Campaign, side: int) -> int:
    return sum(ship.points for ship in fleet(campaign, side) if on_the_map(campaign, ship))


def known_fleets(campaign: Campaign) -> list[int]:
    """Each side's points, in the ships that everyone knows of."""
    public = View(campaign, 0, None)
    return [fleet_points(public, side) for side in campaign.get(StarMap, 0).sides]


def designs_within(campaign: Campaign, side: int, budget: int) -> Iterator[Design]:
    """Each design in turn, for as long as any can be afforded; and one ship at least."""
    designs = sorted(stock_designs(campaign, side), key=lambda design: -design.points)
    budget = max(budget, designs[-1].points)
    while budget >= designs[-1].points:
        for design in designs:
            if design.points <= budget:
                budget -= max(1, design.points)
                yield design


def raise_fleet(draft: Draft, side: int, budget: int) -> Iterator[NewShip]:
    """In public, and with new crews."""
    for design in designs_within(draft, side, budget):
        if len(fleet(draft)) >= MOST_SHIPS or len(draft.all(Officer)) + design.berths > MOST_OFFICERS:
            return
        ship = launch(draft, side, design, next_name(draft, side), None, with_new_crew=True)
        yield NewShip(name=ship.name, design=design.name)
