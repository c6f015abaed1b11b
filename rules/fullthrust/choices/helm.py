"""The helm: each button changes the move by one point. Under an intent they start from the move that it gives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from rules.core.choices import Choice, Menu
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.summary import move_words
from rules.fullthrust.table.movement import HOLD, Move, Thrust
from rules.fullthrust.table.vector_movement import ROTATIONS, VectorMovement, burn_of, push_of, rotation_of, vector_move

_STEPS = {"⟲ Port": (-1, 0), "Slower": (0, -1), "Faster": (0, 1), "Starboard ⟳": (1, 0)}
_VECTOR_STEPS = {"⟲ Port": (-1, 0), "Burn less": (0, -1), "Burn more": (0, 1), "Starboard ⟳": (1, 0)}


@dataclass(frozen=True)
class VectorHelm:
    """A vector move as taps build it."""

    turn: int
    burn: int
    push: Thrust | None
    burn_first: bool
    roll: bool

    @classmethod
    def of(cls, move: Move) -> "VectorHelm":
        words = [step.word for step in move.steps if step.word in ("MD", *ROTATIONS)]
        return cls(rotation_of(move), burn_of(move), push_of(move), len(words) > 1 and words[0] == "MD", move.roll)

    @property
    def move(self) -> Move:
        return vector_move((self.turn + 5) % 12 - 5, self.burn, self.push, self.burn_first).replace(roll=self.roll)


def helm_menu(chooser: Chooser) -> Menu:
    move = chooser.order.move or HOLD
    steps = _vector_steps if chooser.position.movement is VectorMovement else _steps
    return Menu("Helm", lambda: steps(chooser, move), move_words(move), as_buttons=True, stays_open=True)


def _steps(chooser: Chooser, move: Move) -> Iterator[Choice]:
    """At full thrust, a turn takes its point from the change of speed."""
    order, eased = chooser.order.replace(intent=None, jump=False), move.change - (move.change > 0) + (move.change < 0)
    for label, (turn, change) in _STEPS.items():
        changes = dict.fromkeys((move.change + change, eased) if turn else (move.change + change,))
        # Slowing down in orbit is a landing, which has its own choice.
        second = move.second if move.second * (move.turn + turn) < 0 else 0
        moves = (
            move.replace(turn=move.turn + turn, second=second, change=n)
            for n in changes
            if n >= 0 or not chooser.position.orbit
        )
        yield from islice((choice for each in moves for choice in chooser.offer(label, order.replace(move=each))), 1)


def _vector_steps(chooser: Chooser, move: Move) -> Iterator[Choice]:
    order, helm = chooser.order.replace(intent=None, jump=False), VectorHelm.of(move)
    for label, (turn, burn) in _VECTOR_STEPS.items():
        if helm.burn + burn >= 0:
            tapped = replace(helm, turn=helm.turn + turn, burn=helm.burn + burn)
            yield from chooser.offer(label, order.replace(move=tapped.move))
