"""Starting points, which may go to any officer of the side."""

from collections.abc import Iterable

from rules.battle.awards import take_from_pool
from rules.core.draft import Draft
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign, View
from rules.officers.officer import Officer
from rules.officers.points_and_promotion import give_points


def with_starting_points(campaign: Campaign, ships: Iterable[Ship]) -> list[Ship]:
    """A pool holds them until the week turns or its ship fights, and is then for its own crew."""
    new = (ship for ship in ships if ship.started_week == campaign.week and campaign.options.starting_points)
    return [ship for ship in new if ship.pool and ship.battle is None and ship.fought_week is None]


def starting_pools(view: View, side: int) -> list[Ship]:
    """Of the reader's ships, or the side's if they own none."""
    ships = fleet(view, side)
    return with_starting_points(view, [ship for ship in ships if ship.owner == view.user] or ships)


def spread(draft: Draft, ships: Iterable[Ship], officer: Officer, points: int) -> list[tuple[Ship, int]]:
    """From the officer's own ship first, and then the fullest pool. Returns what each ship gave."""
    given = []
    for ship in sorted(ships, key=lambda ship: (ship.id != officer.ship, -ship.pool)):
        if share := min(points, ship.pool):
            points -= share
            officer = draft.update(officer, starting_points=(*officer.starting_points, (ship.id, share)))
            give_points(draft, {officer.id: share}, "pool", ship.ref, take_from_pool(draft, ship, share).pool)
            given.append((ship, share))
    return given


def take_back(draft: Draft, ship: Ship) -> None:
    """From a ship that is scrapped for a refund, or a side would get points for nothing."""
    for officer in draft.where(Officer, "side", ship.side):
        if given := sum(points for id, points in officer.starting_points if id == ship.id):
            draft.update(officer, points=max(0, officer.points - given))
