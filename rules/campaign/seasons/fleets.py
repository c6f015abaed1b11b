"""A side's first fleet in a new season: its veterans, and then a scenario's ships, up to the same points for all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from rules.campaign.fleet.crews import create_crew, crew_from_reserve, posts_for
from rules.campaign.fleet.ships import launch
from rules.campaign.seasons.carry_over import VeteranShip
from rules.core.draft import Draft
from rules.core.names import LONGEST_NAME, fold
from rules.core.ships import Design, Ship
from rules.officers.officer import BridgePost, Officer, aboard, at_post


@dataclass(frozen=True)
class PlannedShip:
    name: str
    design: Design
    officers: Mapping[BridgePost, int] = field(default_factory=dict)
    """The points of a new officer in each post that a scenario names."""
    veteran: VeteranShip | None = None


def points_of(ships: Sequence[PlannedShip]) -> int:
    return sum(ship.design.points for ship in ships)


def chosen_fleet(veterans: Sequence[PlannedShip], new: Sequence[PlannedShip], points: int) -> list[PlannedShip]:
    """Each veteran that fits takes the place of a new ship of its design, or else of whichever no longer fit."""
    ships: list[PlannedShip] = []
    spare = list(new)
    for veteran in veterans:
        if points_of([*ships, veteran]) <= points:
            ships.append(veteran)
            if alike := [ship for ship in spare if ship.design == veteran.design]:
                spare.remove(min(alike, key=lambda ship: ship.name != veteran.name))
    for ship in sorted(spare, key=lambda ship: -ship.design.points):
        if points_of([*ships, ship]) <= points:
            ships.append(ship)
    return ships


def launch_fleets(draft: Draft, fleets: Mapping[int, Sequence[PlannedShip]]) -> list[tuple[PlannedShip, Ship]]:
    """Veterans keep their crews. Open posts go to the reserve, and only then to new officers."""
    plans = sorted(((side, plan) for side in fleets for plan in fleets[side]), key=lambda each: not each[1].veteran)
    _set_moved(draft, draft.week)  # so that no ship takes another's crew from the reserve
    launched = []
    for side, plan in plans:
        ship = launch(draft, side, plan.design, _free_name(draft, plan.name), None, with_new_crew=False)
        pool = draft.options.starting_points if ship.berths else 0
        launched.append((plan, draft.update(ship, charged=ship.points, pool=pool, started_week=draft.week)))
        for id, posts in plan.veteran.crew[: ship.berths] if plan.veteran else ():
            draft.update(draft.get(Officer, id), ship=ship.id, posts=posts)
    _set_moved(draft, None)
    for plan, ship in launched:
        crew_from_reserve(draft, ship, list(plan.officers))
        vacant = [post for post in posts_for(draft, ship, list(plan.officers)) if not at_post(draft, ship.id, post)]
        create_crew(draft, ship, vacant[: ship.berths - len(aboard(draft, ship.id))], plan.officers)
    _set_moved(draft, None)
    return launched


def _set_moved(draft: Draft, week: int | None) -> None:
    for officer in draft.all(Officer):
        draft.update(officer, moved_week=week)


def _free_name(draft: Draft, name: str) -> str:
    names = (name if n == 1 else f"{name[: LONGEST_NAME - 5]} {n}" for n in count(1))
    return next(each for each in names if not draft.where(Ship, "name_key", fold(each)))
