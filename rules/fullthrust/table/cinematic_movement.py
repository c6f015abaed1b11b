"""Cinematic movement: a ship always travels the way that it faces, and turns as it goes."""

from collections.abc import Sequence
from functools import lru_cache

from rules.battle.maps.map_view import Point
from rules.core.english import count
from rules.fullthrust.table.geometry import FULL_CIRCLE, ahead, turned
from rules.fullthrust.table.movement import HOLD, FlownMove, Motion, Move, Movement, move_of


def path_of(start: Point, course: int, velocity: int, turn: int) -> tuple[Point, Point, Point]:
    """Half the turn, half the distance, and then the rest of each. The odd point and the odd MU come second."""
    middle = ahead(start, turned(course, int(turn / 2)), velocity // 2)
    return start, middle, ahead(middle, turned(course, turn), velocity - velocity // 2)


class CinematicMovement(Movement):
    @staticmethod
    def fly(start: Motion, move: Move) -> FlownMove:
        velocity, facing = max(0, start.velocity + move.change), turned(start.facing, move.turn)
        path = path_of(start.at, start.facing, velocity, move.turn)
        return FlownMove(path, Motion(path[-1], facing, facing, velocity))

    def _pivots(self, move: Move) -> bool:
        """A ship that is at rest and stays so may face any way for nothing, while it has a drive."""
        return self.thrust > 0 and self.velocity == 0 and move.change == 0

    def why_not(self, move: Move) -> str | None:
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

    def moves(self) -> Sequence[Move]:
        return _legal_moves(self, self._pivots(HOLD))


@lru_cache(maxsize=1024)
def _legal_moves(limits: CinematicMovement, pivots: bool) -> tuple[Move, ...]:
    turns = range(-5, 7) if pivots else range(-limits.turn_limit, limits.turn_limit + 1)
    every = (move_of(turn, change) for turn in turns for change in range(-limits.thrust, limits.thrust + 1))
    return tuple(move for move in every if not limits.why_not(move))
