"""Scoring the end of a turn, from what a game reports of its ships."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.battle.awards import take_out_of_fight
from rules.battle.battle import Battle
from rules.battle.maps.map_view import Point
from rules.battle.objectives.events import GoalScored
from rules.battle.objectives.goals import open_goals
from rules.battle.objectives.objective import Goal
from rules.battle.objectives.score import shares, whole
from rules.battle.objectives.scoresheet import GoalPoints, HullTally, Scoresheet, sheet_of
from rules.battle.orders.calls import SavedOrder
from rules.battle.teams import team_name, team_of
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship, State


class ShipReading(NamedTuple):
    """A ship as a turn ends."""

    ship: Ship
    hull_left: int
    full_hull: int
    at: Point
    speed: int
    warship: bool
    """Whether it was built with weapons."""
    armed: bool
    """Whether it can fire, now or after repairs."""
    present: bool = True
    """A ship that is cloaked or off the table can do nothing at a place."""
    seen: bool = True
    """By the enemy."""
    ground: str | None = None


def score_turn(draft: Draft, battle: Battle, readings: Sequence[ShipReading]) -> None:
    if not readings:
        return
    sheet = sheet_of(draft, battle)
    began = {hull.ship: hull.began for hull in sheet.hulls}
    hulls = (HullTally(ship=r.ship.id, began=began.get(r.ship.id, r.full_hull), left=r.hull_left) for r in readings)
    sheet = sheet.replace(hulls=tuple(hulls))
    by_ship = {reading.ship.id: reading for reading in readings if reading.ship.active}
    enemies = {side: [r for r in by_ship.values() if sheet.first_of(r.ship.side) != side] for side, _ in sheet.roles}
    by_ship = {id: reading for id, reading in by_ship.items() if reading.ship.side not in battle.conceded}
    leaving: list[Ship] = []
    for side, role in sheet.roles:
        for n, goal in open_goals(draft, sheet, side):
            if not (met := _meeting(goal, by_ship, enemies[side])):
                continue
            share = shares(draft.each(Ship, role.goals[n].ships))
            for scorers in _by_secrecy(goal, met):
                sheet = _score(draft, sheet, side, n, scorers, share)
            leaving += [reading.ship for reading in met if goal.do == "leave" and reading.ship not in leaving]
    draft.put(sheet)
    for ship in leaving:
        draft.drop(SavedOrder, ship.id)
        take_out_of_fight(draft, ship, State.WITHDRAWN)


def _meeting(goal: Goal, readings: Mapping[int, ShipReading], enemies: Sequence[ShipReading]) -> list[ShipReading]:
    """The ships that meet the goal. Only enemies that have been seen contest a place."""
    if goal.do in ("attack", "protect"):
        return []
    there = [r for id in goal.ships if (r := readings.get(id)) and goal.gap(r.at) <= 0]
    if goal.do == "leave":
        return there
    there = [r for r in there if r.present]
    if goal.do == "land":
        return [r for r in there if r.speed <= goal.speed or r.ground == goal.place]
    if goal.do == "bombard":
        return [r for r in there if r.armed]
    rivals = [r for r in enemies if r.present and r.seen and goal.gap(r.at) <= 0]
    return there if _strength(there) > _strength(rivals) else []


def _strength(readings: Sequence[ShipReading]) -> int:
    return sum(max(1, reading.ship.points) for reading in readings)


def _by_secrecy(goal: Goal, met: Sequence[ShipReading]) -> list[list[ShipReading]]:
    """Those that the enemy sees, and those that it does not. A place is held once, and leaving is always known."""
    if goal.do == "leave":
        return [[reading._replace(seen=True) for reading in met]]
    parts = [part for seen in (True, False) if (part := [reading for reading in met if reading.seen is seen])]
    return parts[:1] if goal.do == "hold" else parts


def _score(
    draft: Draft, sheet: Scoresheet, side: int, n: int, met: Sequence[ShipReading], share: Mapping[int, float]
) -> Scoresheet:
    goal, unseen = dict(sheet.roles)[side].goals[n], not met[0].seen
    parts = {None: 1.0} if goal.do == "hold" else {reading.ship.id: share[reading.ship.id] for reading in met}
    new = [
        GoalPoints(side=side, goal=n, points=goal.worth * part, ship=id, unseen=unseen) for id, part in parts.items()
    ]
    before = sum(each.points for each in sheet.points_for(side, n) if unseen or not each.unseen)
    after = before + sum(each.points for each in new)
    most = after if goal.most is None else goal.most
    draft.emit(
        GoalScored(
            audience=Audience(sides=team_of(draft, sheet.id, side)) if unseen else None,
            side=team_name(draft, sheet.id, side),
            do=goal.do,
            place=goal.place,
            ships=tuple(reading.ship.ref for reading in met),
            points=whole(min(after, most)) - whole(min(before, most)),
        )
    )
    return sheet.replace(scored=(*sheet.scored, *new))
