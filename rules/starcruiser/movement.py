"""Moves on the hex map, and which of them a crew can manage."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from pydantic import Field

from rules.battle.maps.hexes import Hex, ahead, distance, off_the_bow, turned
from rules.core.english import count
from rules.core.model import Frozen
from rules.starcruiser.crew_quality import Limits

_TURNS = {"P": -1, "S": 1}


class HexMove(Frozen):
    speed: int = Field(ge=0)
    steps: str = Field("", pattern="^[FPS]*$")
    """Each a hex forward, or a hexside to port or to starboard."""

    @property
    def hexsides(self) -> int:
        return len(self.steps) - self.steps.count("F")

    def __str__(self) -> str:
        return " ".join([f"speed {self.speed}", *(f"{step}{len(list(run))}" for step, run in groupby(self.steps))])


def path_of(at: Hex, course: int, move: HexMove) -> list[tuple[Hex, int]]:
    """The hex and course after each step, beginning with the start."""
    path = [(at, course)]
    for step in move.steps:
        at, course = (ahead(at, course), course) if step == "F" else (at, turned(course, _TURNS[step]))
        path.append((at, course))
    return path


class Route(NamedTuple):
    """A move and where it ends. It is quicker to make than a `HexMove`."""

    speed: int
    steps: str
    end: Hex
    course: int

    @property
    def move(self) -> HexMove:
        return HexMove(speed=self.speed, steps=self.steps)


@dataclass(frozen=True)
class HexMoveLimits:
    limits: Limits
    last_speed: int | None
    """None for a missile on its launch."""

    @property
    def speed(self) -> int:
        """A ship that can no longer keep its speed slows at once."""
        return min(self.last_speed or 0, self.limits.max_speed)

    @property
    def speeds(self) -> range:
        change = self.limits.speed_change
        if change is None or self.last_speed is None:
            return range(self.limits.max_speed + 1)
        return range(max(0, self.speed - change), min(self.limits.max_speed, self.speed + change) + 1)

    @property
    def hold(self) -> HexMove:
        return HexMove(speed=self.speed, steps="F" * self.speed)

    def cost(self, steps: str) -> int:
        return steps.count("F") + (len(steps) - steps.count("F")) * self.limits.hexside_cost

    @property
    def allows(self) -> str:
        turns = "one hexside a move" if self.limits.one_hexside else "any number of hexsides"
        return (
            f"From speed {self.speed} this crew can make speed {self.speeds[0]} to {self.speeds[-1]}, "
            f"and turn {turns} at {self.limits.hexside_cost} MP each, or freely at speed 0."
        )

    def why_not(self, move: HexMove) -> str | None:
        if move.speed not in self.speeds:
            return f"Speed {move.speed} is beyond it. {self.allows}"
        if not move.speed and "F" not in move.steps:
            return None
        if self.limits.one_hexside and move.hexsides > 1:
            return f"That turns {count(move.hexsides, 'hexside')}. {self.allows}"
        if (cost := self.cost(move.steps)) != move.speed:
            return f"That costs {cost} MP, at speed {move.speed}. {self.allows}"
        return None

    def routes(self, at: Hex, course: int) -> Iterator[Route]:
        """Every legal move that turns in one place at most."""
        line = [ahead(at, course, hexes) for hexes in range(self.speeds[-1] + 1)]
        for speed in self.speeds:
            for turn in ("", "P", "S") if self.limits.one_hexside and speed else ("", "P", "S", "PP", "SS", "SSS"):
                forward = speed - self.cost(turn) if speed else 0
                facing = turned(course, turn.count("S") - turn.count("P"))
                for before in range(forward + 1) if turn else (0,):
                    after = forward - before
                    yield Route(speed, "F" * before + turn + "F" * after, ahead(line[before], facing, after), facing)

    def moves(self) -> Iterator[HexMove]:
        return (route.move for route in self.routes((0, 0), 12))

    def towards(self, at: Hex, course: int, goal: Hex) -> HexMove:
        """The move that ends nearest, and failing that points the best."""

        def miss(route: Route) -> tuple[int, float]:
            return distance(route.end, goal), abs(off_the_bow(route.end, route.course, goal))

        return min(self.routes(at, course), key=miss).move
