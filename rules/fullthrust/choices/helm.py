"""The helm: each button changes the move by one point."""

from collections.abc import Iterator

from rules.battle.orders.preview import Preview
from rules.core.choices import Choice, Menu
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.table.movement import HOLD, Move

_STEPS = {"Port": (-1, 0), "Slower": (0, -1), "Faster": (0, 1), "Starboard": (1, 0)}


def helm_menu(chooser: Chooser) -> Menu:
    move = chooser.order.move or HOLD
    return Menu("Helm", lambda: _steps(chooser, move), str(move), as_buttons=True, stays_open=True)


def _steps(chooser: Chooser, move: Move) -> Iterator[Choice]:
    for label, (turn, change) in _STEPS.items():
        order = chooser.order.replace(intent=None, move=Move(turn=move.turn + turn, change=move.change + change))
        if not (preview := chooser.preview(order)).illegal:
            yield chooser.choice(label, order, _detail(preview))


def _detail(preview: Preview) -> str:
    end = [f"course {preview.end.course:g}, velocity {preview.end.velocity}"] if preview.end else []
    return "; ".join((*end, *preview.warnings))
