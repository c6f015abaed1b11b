"""Turning an objective about the table's centre, so that its roles come from the way that their fleets did."""

from collections.abc import Sequence
from math import atan2, cos, dist, sin, tau
from typing import NamedTuple

from rules.battle.maps.map_view import Edge, Point
from rules.battle.objectives.objective import OUTWARD, Goal, Objective, Role


class Rotation(NamedTuple):
    points: int = 0
    """Clockwise, after any mirroring."""
    mirrored: bool = False
    centre: Point = (0, 0)
    """The point that comes to the table's centre."""

    def point(self, at: Point) -> Point:
        x, y = at[0] - self.centre[0], at[1] - self.centre[1]
        x, angle = -x if self.mirrored else x, tau * self.points / 12
        return round(x * cos(angle) + y * sin(angle), 2), round(y * cos(angle) - x * sin(angle), 2)

    def course(self, course: int) -> int:
        return ((-course if self.mirrored else course) + self.points) % 12 or 12

    def edge(self, edge: Edge) -> Edge:
        outward = self._replace(centre=(0, 0)).point(OUTWARD[edge])
        return min(OUTWARD, key=lambda each: dist(OUTWARD[each], outward))

    def objective(self, objective: Objective) -> Objective:
        bodies = (body.replace(at=self.point(body.at), course=self.course(body.course)) for body in objective.bodies)
        return objective.replace(roles=tuple(map(self._role, objective.roles)), bodies=tuple(bodies))

    def _role(self, role: Role) -> Role:
        return role.replace(
            at=role.at and self.point(role.at),
            starts=tuple((game, self.point(at)) for game, at in role.starts),
            course=self.course(role.course),
            goals=tuple(map(self._goal, role.goals)),
        )

    def _goal(self, goal: Goal) -> Goal:
        return goal.replace(at=self.point(goal.at), edge=goal.edge and self.edge(goal.edge))


def bearing(start: Point, end: Point) -> float:
    """By the clock."""
    return atan2(end[0] - start[0], end[1] - start[1]) * 12 / tau % 12


def points_between(one: float, other: float) -> float:
    return abs((one - other + 6) % 12 - 6)


def turned_to(objective: Objective, bearings: Sequence[float | None]) -> Objective:
    """Each role as near as can be to its bearing from the centre. One that is left by an edge turns by quarters."""
    step = 3 if any(goal.edge for role in objective.roles for goal in role.goals) else 1

    def error(turn: Rotation) -> float:
        starts = ((role.at, wanted) for role, wanted in zip(objective.roles, bearings, strict=True))
        return sum(
            points_between(bearing((0, 0), turn.point(at)), wanted) ** 2
            for at, wanted in starts
            if at and wanted is not None
        )

    turns = (Rotation(points, mirrored) for mirrored in (False, True) for points in range(0, 12, step))
    return min(turns, key=error).objective(objective)
