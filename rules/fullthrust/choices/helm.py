"""The helm: each button changes the move by one point. Under an intent they start from the move that it gives."""

from collections.abc import Iterator
from itertools import islice

from rules.core.choices import Choice, Menu
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.summary import move_words
from rules.fullthrust.table.movement import HOLD, Move

_STEPS = {"⟲ Port": (-1, 0), "Slower": (0, -1), "Faster": (0, 1), "Starboard ⟳": (1, 0)}


def helm_menu(chooser: Chooser) -> Menu:
    move = chooser.order.move or HOLD
    return Menu("Helm", lambda: _steps(chooser, move), move_words(move), as_buttons=True, stays_open=True)


def _steps(chooser: Chooser, move: Move) -> Iterator[Choice]:
    """At full thrust, a turn takes its point from the change of speed."""
    order, eased = chooser.order.replace(intent=None, jump=False), move.change - (move.change > 0) + (move.change < 0)
    for label, (turn, change) in _STEPS.items():
        changes = dict.fromkeys((move.change + change, eased) if turn else (move.change + change,))
        # Slowing down in orbit is a landing, which has its own choice.
        moves = (Move(turn=move.turn + turn, change=n) for n in changes if n >= 0 or not chooser.position.orbit)
        yield from islice((choice for each in moves for choice in chooser.offer(label, order.replace(move=each))), 1)
