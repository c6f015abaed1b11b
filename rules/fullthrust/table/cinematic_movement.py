"""A move: what a ship may order, the nearest legal one to what it may not, and where it ends."""

from dataclasses import dataclass

from rules.battle.map_view import Point
from rules.core.english import count
from rules.core.model import Frozen
from rules.fullthrust.table.geometry import ahead, turned

FULL_CIRCLE = 12


class Move(Frozen):
    turn: int = 0
    """In points of the clock, to starboard; below 0, to port."""
    change: int = 0

    def __str__(self) -> str:
        turn = f"{'S' if self.turn > 0 else 'P'}{abs(self.turn)}" if self.turn else ""
        return turn + (f"{self.change:+d}" if self.change else "") or "hold"


HOLD = Move()


def path_of(start: Point, course: int, velocity: int, turn: int) -> tuple[Point, Point, Point]:
    """Half the turn, half the distance, and then the rest of each. The odd point and the odd MU come second."""
    middle = ahead(start, turned(course, int(turn / 2)), velocity // 2)
    return start, middle, ahead(middle, turned(course, turn), velocity - velocity // 2)


@dataclass(frozen=True)
class MoveLimits:
    """What a ship can do in this move."""

    velocity: int
    thrust: int
    turn_limit: int
    locked: str | None = None
    """Why it can change neither course nor speed."""
    course_locked: str | None = None

    def _pivots(self, move: Move) -> bool:
        """A ship that is at rest and stays so may face any way for nothing, while it has a drive."""
        return self.thrust > 0 and self.velocity == 0 and move.change == 0

    def why_not(self, move: Move) -> str | None:
        """A phrase to follow the ship's name."""
        turn = abs(move.turn)
        if move != HOLD and self.locked:
            return f"cannot change course or speed: {self.locked}"
        if turn and self.course_locked:
            return f"cannot change course: {self.course_locked}"
        if self.velocity + move.change < 0:
            return f"has velocity {self.velocity}, and cannot slow below 0"
        if self._pivots(move):
            return f"cannot turn {turn} points, as {FULL_CIRCLE} make a circle" if turn >= FULL_CIRCLE else None
        if turn > self.turn_limit:
            return f"has thrust {self.thrust}, so it can turn {count(self.turn_limit, 'point')} at most"
        if turn + abs(move.change) > self.thrust:
            return f"has thrust {self.thrust}, and that takes {turn + abs(move.change)}"
        return None

    def nearest(self, move: Move) -> Move:
        """The legal move that keeps as much of the turn as it can, and then of the change of speed."""
        if self.locked:
            return HOLD
        limit = 0 if self.course_locked else FULL_CIRCLE - 1 if self._pivots(move) else self.turn_limit
        turn = max(-limit, min(limit, move.turn))
        left = max(0, self.thrust - abs(turn))
        return Move(turn=turn, change=max(-left, -self.velocity, min(left, move.change)))

    def moves(self) -> list[Move]:
        """Every legal move."""
        turns = range(-5, 7) if self._pivots(HOLD) else range(-self.turn_limit, self.turn_limit + 1)
        every = (Move(turn=turn, change=change) for turn in turns for change in range(-self.thrust, self.thrust + 1))
        return [move for move in every if not self.why_not(move)]
