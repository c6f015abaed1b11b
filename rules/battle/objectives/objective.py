"""An objective: two roles, each with a starting place and a few goals."""

from math import dist
from typing import Literal

from rules.battle.maps import hexes
from rules.battle.maps.map_view import Body, Edge, Point
from rules.core.model import Frozen

Deed = Literal["hold", "leave", "attack", "protect", "land", "bombard"]
Selection = Literal["all", "flagship", "convoy"]
Situation = Literal["blockade", "convoy", "pursuit", "raid", "ambush", "siege", "landing", "orbit", "open"]
OUTWARD: dict[Edge, Point] = {"left": (-1, 0), "right": (1, 0), "bottom": (0, -1), "top": (0, 1)}


class Goal(Frozen):
    """One way for a side to score. Its ships share `worth` by their cost, except in holding.

    hold: each turn that the side ends with more strength within `radius` than the enemy.
    leave: once for each ship that ends a turn past the `edge` through `at`. The ship leaves the battle.
    attack: as these enemy ships are damaged and destroyed.
    protect: from the start, and lost as these ships are damaged and destroyed.
    land: once for each ship that is on the ground there, or ends a turn within `radius` at `speed` or less.
    bombard: each turn, for each armed ship that ends it within `radius`.
    """

    do: Deed
    worth: int
    which: Selection = "all"
    named: tuple[str, ...] = ()
    """Ships by name, in place of `which`."""
    ships: tuple[int, ...] = ()
    """Those that it concerns, once a battle has opened."""
    place: str = ""
    at: Point = (0, 0)
    radius: float = 0
    edge: Edge | None = None
    speed: int = 0
    most: int | None = None
    """All that it can score."""
    wins: bool = False
    """Whether scoring all of it wins the battle at once."""
    on_hexes: bool = False

    def gap(self, at: Point) -> float:
        """How far a ship at this point has still to go. It is there at 0 or less."""
        if self.edge:
            x, y = OUTWARD[self.edge]
            return (self.at[0] - at[0]) * x + (self.at[1] - at[1]) * y
        if self.on_hexes:
            return hexes.distance((round(at[0]), round(at[1])), (round(self.at[0]), round(self.at[1]))) - self.radius
        return dist(at, self.at) - self.radius

    def aim_from(self, at: Point) -> Point:
        """The point to steer for: the place itself, or the nearest point of an edge."""
        if not self.edge:
            return self.at
        return (self.at[0], at[1]) if self.edge in ("left", "right") else (at[0], self.at[1])


class Role(Frozen):
    name: str
    line: str
    """What it is to do, in plain words."""
    goals: tuple[Goal, ...] = ()
    at: Point | None = None
    course: int = 12
    velocity: int = 0
    head_start: int = 0
    hex_head_start: int = 0
    head_starts: tuple[tuple[str, int], ...] = ()
    """By the name of a game that is fought on hexes, in place of `hex_head_start`."""
    starts: tuple[tuple[str, Point], ...] = ()
    """Likewise, in place of `at`."""

    @property
    def opening_score(self) -> int:
        return self.head_start + sum(goal.worth for goal in self.goals if goal.do == "protect")


class Objective(Frozen):
    name: str
    roles: tuple[Role, Role]
    """The attacker's, and then the defender's."""
    bodies: tuple[Body, ...] = ()
    turns: int | None = None
    when: tuple[Situation, ...] = ()
    """The situations on a star map that call for it."""
    hex_scale: float = 0.5
    """Hexes to an MU, in a game that is fought on hexes."""

    def at_planet(self, name: str) -> "Objective":
        """With its planet, if it has one, called by this name."""
        old = next((body.name for body in self.bodies if body.sort == "planet"), None)
        if old is None:
            return self
        roles = (
            role.replace(
                line=role.line.replace(old, name),
                goals=tuple(goal.replace(place=name) if goal.place == old else goal for goal in role.goals),
            )
            for role in self.roles
        )
        bodies = (body.replace(name=name) if body.name == old else body for body in self.bodies)
        return self.replace(roles=tuple(roles), bodies=tuple(bodies))

    def on_hexes(self, game: str) -> "Objective":
        """A hex map has no terrain, whole numbers for places, and six courses."""

        def scaled(at: Point) -> Point:
            return round(at[0] * self.hex_scale), round(at[1] * self.hex_scale)

        def goal_on_hexes(goal: Goal) -> Goal:
            radius, speed = round(goal.radius * self.hex_scale), round(goal.speed * self.hex_scale)
            return goal.replace(at=scaled(goal.at), radius=radius, speed=speed, on_hexes=True)

        roles = (
            role.replace(
                at=(at := dict(role.starts).get(game, role.at)) and scaled(at),
                course=role.course + role.course % 2 * (-1 if role.course < 6 else 1) or 12,
                velocity=round(role.velocity * self.hex_scale),
                head_start=dict(role.head_starts).get(game, role.hex_head_start),
                goals=tuple(map(goal_on_hexes, role.goals)),
            )
            for role in self.roles
        )
        return self.replace(roles=tuple(roles), bodies=(), hex_scale=1)
