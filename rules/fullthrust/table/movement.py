"""The movement interface: which moves a ship may make, and where each takes it.

A movement system is one subclass of `Movement`. `Position.movement` says which a ship uses.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import Field

from rules.battle.maps.map_view import Point
from rules.core.model import Frozen
from rules.fullthrust.table.geometry import ahead

ThrustWord = Literal["MD", "TP", "TS", "PP", "PS", "PR"]


class Thrust(Frozen):
    """One order of a vector move: a burn of the main drive, a rotation or a push."""

    word: ThrustWord
    size: int = Field(ge=0)


class Move(Frozen):
    turn: int = 0
    """In points of the clock, to starboard; below 0, to port."""
    change: int = 0
    """Thrust spent on speeding up; below 0, on slowing down."""
    second: int = 0
    """In a double turn, the one that is made at half-way."""
    roll: bool = False
    steps: tuple[Thrust, ...] = ()
    """Under vector movement, in place of the turns and the change of speed."""

    def __str__(self) -> str:
        turns = " ".join(f"{'S' if turn > 0 else 'P'}{abs(turn)}" for turn in (self.turn, self.second) if turn)
        steps = (f"{step.word}{step.size}" for step in self.steps)
        parts = (turns + f"{self.change:+d}" * bool(self.change), *steps, "roll" * self.roll)
        return ", ".join(filter(None, parts)) or "hold"

    @property
    def effort(self) -> int:
        """For choosing the gentler of two moves."""
        return abs(self.turn) + abs(self.change) + sum(step.size for step in self.steps)

    def over(self, shared: "Move") -> "Move":
        """A ship's own move added to one for the whole fleet, and winning where the two disagree."""
        roll, turns = self.roll or shared.roll, self if self.turn else shared
        if self.steps:
            return self.replace(roll=roll)
        steps = () if self.turn or self.change else shared.steps
        return Move(turn=turns.turn, second=turns.second, change=self.change or shared.change, roll=roll, steps=steps)


HOLD = Move()


@lru_cache(maxsize=1024)
def move_of(turn: int, change: int) -> Move:
    """For searches, which ask for the same few moves many times."""
    return Move(turn=turn, change=change)


class Motion(NamedTuple):
    """Where a ship is, which way it points, and how it is travelling."""

    at: Point
    facing: int
    course: float
    velocity: int

    def holding_on(self, turns: int = 1) -> Point:
        """Where it will be in open space after so many turns without thrust."""
        return ahead(self.at, self.course, self.velocity * turns)


class FlownMove(NamedTuple):
    path: tuple[Point, ...]
    """From its start to its end: the line on which it can run into things."""
    end: Motion


@dataclass(frozen=True)
class Movement(ABC):
    """What a ship can do in this move, under its movement system."""

    velocity: int
    thrust: int
    turn_limit: int
    locked: str | None = None
    """Why it can change neither course nor speed."""
    course_locked: str | None = None

    @property
    def hard_over(self) -> int:
        """The sharp turn for a search to try. An advanced drive's whole limit would leave it no thrust to brake."""
        return min(self.turn_limit, (self.thrust + 1) // 2)

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """The legal moves to choose among, without rolls and double turns."""

    @abstractmethod
    def steer(self, start: Motion, turn: int, change: int) -> Move:
        """The move that is meant to change its course by so many points, and its velocity by so much."""

    @abstractmethod
    def why_not(self, move: Move) -> str | None:
        """None for a legal move; otherwise a phrase to follow the ship's name."""

    @abstractmethod
    def nearest(self, move: Move) -> Move:
        """The legal move that is most like this one."""

    @staticmethod
    @abstractmethod
    def fly(start: Motion, move: Move) -> FlownMove:
        """Where a move leads in open space, whether it is legal or not."""
