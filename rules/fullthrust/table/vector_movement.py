"""Vector movement: a ship drifts, and then its drive and thrusters add to that, whichever way it faces."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot

from rules.battle.maps.map_view import Point
from rules.core.english import count
from rules.fullthrust.table.geometry import FULL_CIRCLE, TOLERANCE, ahead, bearing, turned
from rules.fullthrust.table.movement import HOLD, FlownMove, Motion, Move, Movement, Thrust, ThrustWord

STILL = (0.0, 0.0)
ROTATIONS = {"TP": -1, "TS": 1}
PUSHES: dict[ThrustWord, int] = {"PP": -3, "PS": 3, "PR": 6}
"""Points from the bow."""


@lru_cache(maxsize=4096)
def vector_move(turn: int = 0, burn: int = 0, push: Thrust | None = None, burn_first: bool = False) -> Move:
    """A rotation and a burn, in either order, and then a push."""
    steps = [Thrust(word="TS" if turn > 0 else "TP", size=abs(turn)), Thrust(word="MD", size=burn)]
    return Move(steps=tuple(step for step in (*steps[:: -1 if burn_first else 1], push) if step and step.size))


def rotation_of(move: Move) -> int:
    return sum(ROTATIONS.get(step.word, 0) * step.size for step in move.steps)


def burn_of(move: Move) -> int:
    return sum(step.size for step in move.steps if step.word == "MD")


def push_of(move: Move) -> Thrust | None:
    return next((step for step in move.steps if step.word in PUSHES), None)


def as_vector(move: Move) -> Move:
    """A cinematic order's turn is a rotation, more speed a burn, and less a push astern."""
    push = Thrust(word="PR", size=-move.change) if move.change < 0 else None
    steps = vector_move(move.turn + move.second, max(0, move.change), push).steps
    return Move(steps=(*move.steps, *steps), roll=move.roll)


def _course_of(x: float, y: float) -> float:
    course = bearing(STILL, FULL_CIRCLE, (x, y)) / 30 % FULL_CIRCLE
    return (round(course) or FULL_CIRCLE) if abs(course - round(course)) < TOLERANCE else course


class VectorMovement(Movement):
    """`thrust` is the main drive's, and `turn_limit` the thrusters'. Both may be used in full."""

    @staticmethod
    def fly(start: Motion, move: Move) -> FlownMove:
        at, facing, thrusts = start.holding_on(), start.facing, False
        for step in move.steps:
            if step.word in ROTATIONS:
                facing = turned(facing, ROTATIONS[step.word] * step.size)
            else:
                at, thrusts = ahead(at, facing + PUSHES.get(step.word, 0), step.size), True
        x, y = at[0] - start.at[0], at[1] - start.at[1]
        course = _course_of(x, y) if thrusts and hypot(x, y) > TOLERANCE else start.course
        end = Motion(at, facing, course, int(hypot(x, y) + 0.5 + TOLERANCE))
        return FlownMove((start.at, (at[0] - x / 2, at[1] - y / 2), at), end)

    @property
    def thrusters(self) -> int:
        return 0 if self.course_locked or self.locked else self.turn_limit

    def why_not(self, move: Move) -> str | None:
        if move.turn or move.change:
            return "flies by vector movement, with orders such as `TP2, MD4`"
        if move != HOLD and self.locked:
            return f"cannot change course or speed: {self.locked}"
        rotations = [step.size for step in move.steps if step.word in ROTATIONS]
        pushes = [step.size for step in move.steps if step.word in PUSHES]
        if len(rotations) > 1 or len(pushes) > 1:
            return f"may {'rotate' if rotations[1:] else 'push'} only once in a move"
        if sum(rotations) >= FULL_CIRCLE:
            return f"cannot turn {rotations[0]} points, as {FULL_CIRCLE} make a circle"
        if (needed := len(rotations) + sum(pushes) + move.roll) > self.thrusters:
            if self.course_locked:
                return f"cannot change course: {self.course_locked}"
            return f"has {count(self.thrusters, 'thruster point')}, and that takes {needed}"
        if burn_of(move) > self.thrust:
            return f"has thrust {self.thrust}, and that takes {burn_of(move)}"
        return None

    def nearest(self, move: Move) -> Move:
        """The thrusters go to the rotation, then the roll, then the push. A burn after a lost rotation is left out."""
        if self.locked:
            return HOLD
        ordered = as_vector(move).steps
        rotation = next((step for step in ordered if step.word in ROTATIONS), None)
        rotates = rotation is not None and self.thrusters > 0
        roll = move.roll and self.thrusters > rotates
        drive, pushing, steps = self.thrust, self.thrusters - rotates - roll, []
        for step in ordered:
            if step.word in ROTATIONS:
                if not rotates:
                    break
                size, rotates = step.size % FULL_CIRCLE, False
            elif step.word in PUSHES:
                size, pushing = min(pushing, step.size), 0
            else:
                drive -= (size := min(drive, step.size))
            steps += [step.replace(size=size)] if size else []
        return Move(steps=tuple(steps), roll=roll)

    def moves(self) -> Sequence[Move]:
        return _usual_moves(0 if self.locked else self.thrust, self.thrusters)

    def steer(self, start: Motion, turn: int, change: int) -> Move:
        return self.towards(start, ahead(STILL, start.course + turn, max(0, start.velocity + change)))

    def towards(self, start: Motion, velocity: Point) -> Move:
        """The rotation and burn that bring it nearest to travelling so."""
        x, y = ahead(velocity, start.course, -start.velocity)
        turn = round(bearing(STILL, start.facing, (x, y)) / 30) if self.thrusters else 0
        east, north = ahead(STILL, start.facing + turn, 1)
        burn = 0 if self.locked else max(0, min(self.thrust, round(x * east + y * north)))
        return vector_move(turn, burn) if burn else HOLD


@lru_cache(maxsize=256)
def _usual_moves(thrust: int, thrusters: int) -> tuple[Move, ...]:
    """Of the thousands that are legal: each facing with each burn after it, and the plainest of the others."""
    turns = [turn for turn in sorted(range(-5, 7), key=abs) if thrusters or not turn]
    moves = [vector_move(turn, burn) for turn in turns for burn in range(thrust + 1)]
    moves += (vector_move(turn, burn, None, True) for turn in turns for burn in (thrust // 2, thrust))
    for word in PUSHES:
        moves += (vector_move(push=Thrust(word=word, size=size)) for size in range(1, thrusters + 1))
        moves += (vector_move(0, thrust, Thrust(word=word, size=thrusters)),) if word != "PR" else ()
    if thrusters > 1:
        moves += (vector_move(turn, 0, Thrust(word="PR", size=thrusters - 1)) for turn in turns)
    return tuple(dict.fromkeys(moves))
