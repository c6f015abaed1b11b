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
        if move.second:
            middle, facing = ahead(start.at, facing, velocity // 2), turned(facing, move.second)
            path = start.at, middle, ahead(middle, facing, velocity - velocity // 2)
        else:
            path = path_of(start.at, start.facing, velocity, move.turn)
        return FlownMove(path, Motion(path[-1], facing, facing, velocity))

    def _pivots(self, move: Move) -> bool:
        """A ship that is at rest and stays so may face any way for nothing, while it has a drive."""
        return self.thrust > 0 and self.velocity == 0 and move.change == 0 and not move.second

    def why_not(self, move: Move) -> str | None:
        if move.steps:
            return "flies by cinematic movement, with orders such as `P2+4`"
        turn = abs(move.turn) + abs(move.second) + move.roll
        if move != HOLD and self.locked:
            return f"cannot change course or speed: {self.locked}"
        if turn and self.course_locked:
            return f"cannot change course: {self.course_locked}"
        if self.velocity + move.change < 0:
            return f"has velocity {self.velocity}, and cannot slow below 0"
        if self._pivots(move):
            if abs(move.turn) >= FULL_CIRCLE:
                return f"cannot turn {abs(move.turn)} points, as {FULL_CIRCLE} make a circle"
            turn = move.roll
        if turn > self.turn_limit:
            most = f"has thrust {self.thrust}, so it can turn {count(self.turn_limit, 'point')} at most"
            return most + ", and a roll counts as one" * move.roll
        if turn + abs(move.change) > self.thrust:
            return f"has thrust {self.thrust}, and that takes {turn + abs(move.change)}"
        return None

    def nearest(self, move: Move) -> Move:
        """The legal move that keeps as much of the turns as it can, then the roll, then the change of speed."""
        if self.locked:
            return HOLD
        limit = 0 if self.course_locked else FULL_CIRCLE - 1 if self._pivots(move) else self.turn_limit
        turn = max(-limit, min(limit, move.turn))
        spare = 0 if self.course_locked else self.turn_limit - abs(turn) * (not self._pivots(move))
        second = max(-spare, min(spare, move.second))
        roll = move.roll and spare > abs(second)
        left = max(0, self.thrust - abs(turn) - abs(second) - roll)
        return Move(turn=turn, second=second, roll=roll, change=max(-left, -self.velocity, min(left, move.change)))

    def steer(self, start: Motion, turn: int, change: int) -> Move:
        return move_of(turn, change)

    def moves(self) -> Sequence[Move]:
        return _legal_moves(self, self._pivots(HOLD))


@lru_cache(maxsize=1024)
def _legal_moves(limits: CinematicMovement, pivots: bool) -> tuple[Move, ...]:
    turns = range(-5, 7) if pivots else range(-limits.turn_limit, limits.turn_limit + 1)
    every = (move_of(turn, change) for turn in turns for change in range(-limits.thrust, limits.thrust + 1))
    return tuple(move for move in every if not limits.why_not(move))
