"""The movement interface: which moves a ship may make, and where each takes it.

A movement system is one subclass of `Movement`. `Position.movement` says which a ship uses.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.battle.maps.map_view import Point
from rules.core.model import Frozen
from rules.fullthrust.table.geometry import ahead


class Move(Frozen):
    turn: int = 0
    """In points of the clock, to starboard; below 0, to port."""
    change: int = 0
    """Thrust spent on speeding up; below 0, on slowing down."""

    def __str__(self) -> str:
        turn = f"{'S' if self.turn > 0 else 'P'}{abs(self.turn)}" if self.turn else ""
        return turn + (f"{self.change:+d}" if self.change else "") or "hold"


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

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every legal move."""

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
