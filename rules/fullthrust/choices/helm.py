"""The helm: each button changes the move by one point. Under an intent they start from the move that it gives."""

from collections.abc import Iterator

from rules.core.choices import Choice, Menu
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.summary import move_words
from rules.fullthrust.table.movement import HOLD, Move

_STEPS = {"⟲ Port": (-1, 0), "Slower": (0, -1), "Faster": (0, 1), "Starboard ⟳": (1, 0)}


def helm_menu(chooser: Chooser) -> Menu:
    move = chooser.order.move or HOLD
    return Menu("Helm", lambda: _steps(chooser, move), move_words(move), as_buttons=True, stays_open=True)


def _steps(chooser: Chooser, move: Move) -> Iterator[Choice]:
    for label, (turn, change) in _STEPS.items():
        stepped = Move(turn=move.turn + turn, change=move.change + change)
        if not (chooser.position.orbit and stepped.change < 0):  # That is a landing, which has its own choice.
            yield from chooser.offer(label, chooser.order.replace(intent=None, jump=False, move=stepped))
