"""What an objective still asks of a side. Nothing that reads this need know an objective by name."""

from collections.abc import Iterator

from rules.battle.battle import Battle
from rules.battle.maps.map_view import Point, Zone
from rules.battle.objectives.objective import Goal, Role
from rules.battle.objectives.scoresheet import Scoresheet, sheet_of
from rules.core.english import listed
from rules.core.names import fold
from rules.core.ships import Ship
from rules.core.state import Campaign

ROUNDING = 1e-9


def goals_for(view: Campaign, battle: Battle, side: int) -> list[Goal]:
    """Those that can still score, each with only the ships that it still concerns. A plain fight has none."""
    return [goal for _, goal in open_goals(view, sheet_of(view, battle), side)]


def open_goals(campaign: Campaign, sheet: Scoresheet, side: int) -> Iterator[tuple[int, Goal]]:
    """Each with its place among the side's goals."""
    role = sheet.role_of(side)
    for n, goal in enumerate(role.goals if role else ()):
        scored = sheet.points_for(side, n)
        if goal.most is not None and sum(each.points for each in scored) >= goal.most - ROUNDING:
            continue
        done = {each.ship for each in scored} if goal.do in ("land", "leave") else set()
        if ships := tuple(ship.id for ship in campaign.each(Ship, goal.ships) if ship.active and ship.id not in done):
            yield n, goal if ships == goal.ships else goal.replace(ships=ships)


def places_in(campaign: Campaign, battle: Battle, side: int | None = None) -> list[Goal]:
    """One goal for each place that the objective names, this side's first."""
    sheet = sheet_of(campaign, battle)
    roles = sorted(sheet.roles, key=lambda each: each[0] != sheet.first_of(side))
    places: dict[str, Goal] = {}
    for goal in (goal for _, role in roles for goal in role.goals if goal.place):
        places.setdefault(goal.place, goal)
    return list(places.values())


def goal_at(campaign: Campaign, ship: Ship, place: str) -> Goal | None:
    """The goal at the place of this name, with or without its `the`."""
    battle, name = campaign.get(Battle, ship.battle or 0), fold(place).removeprefix("the ")
    places = places_in(campaign, battle, ship.side)
    if name == "objective":
        return next(iter(places), None)
    return next((goal for goal in places if fold(goal.place).removeprefix("the ") == name), None)


def gets_away(campaign: Campaign, ship: Ship, at: Point) -> bool:
    """Whether a ship that ended the turn here would leave as its objective asks."""
    goals = goals_for(campaign, campaign.get(Battle, ship.battle or 0), ship.side)
    return any(goal.do == "leave" and ship.id in goal.ships and goal.gap(at) <= 0 for goal in goals)


def zones_of(campaign: Campaign, battle: Battle) -> tuple[Zone, ...]:
    """For a map."""
    goals = (goal for _, role in sheet_of(campaign, battle).roles for goal in role.goals if goal.place)
    return tuple(dict.fromkeys(Zone(name=g.place, at=g.at, radius=g.radius, edge=g.edge) for g in goals))


def task_of(campaign: Campaign, role: Role) -> str:
    """The role's line, with the names of any ships that it means by the convoy or the flagship."""
    picked = {(goal.which, goal.ships): None for goal in role.goals if goal.which != "all" and not goal.named}
    names = ((which, listed((ship.name for ship in campaign.each(Ship, ids)), most=4)) for which, ids in picked)
    return " ".join([role.line, *(f"{which.capitalize()}: {ships}." for which, ships in names)])
