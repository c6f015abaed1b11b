"""The helm. Each choice changes the move by one hexside or one point of speed, and leaves its turns where they are."""

import re
from collections.abc import Iterator

from rules.battle.maps.hexes import motion_shown
from rules.core.choices import Choice, Menu, submenu
from rules.starcruiser.choices.chooser import HexChooser
from rules.starcruiser.choices.summary import move_words
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.model import move_end, move_limits

ABOUT_TURN = 3
"""In hexsides."""


def _move_now(chooser: HexChooser) -> HexMove:
    return chooser.order.move or move_limits(chooser.view, chooser.ship).hold


def _offer(chooser: HexChooser, label: str, speed: int, steps: str) -> Iterator[Choice]:
    """The last hexes forward are added or dropped to suit the speed."""
    if speed < 0 or re.search(rf"[PS]{{{ABOUT_TURN + 1}}}", steps):
        return
    spare = speed - move_limits(chooser.view, chooser.ship).cost(steps)
    fitted = steps + "F" * spare if spare >= 0 else steps[::-1].replace("F", "", -spare)[::-1]
    order = chooser.order.replace(intent=None, move=HexMove(speed=speed, steps=fitted))
    yield from chooser.offer(label, order, f"ends {motion_shown(*move_end(chooser.view, chooser.ship, order))}")


def _turned(steps: str, side: str) -> str:
    """At its last turn, or else at its start."""
    end = len(steps.rstrip("F"))
    return steps[: end - 1] + steps[end:] if end and steps[end - 1] != side else steps[:end] + side + steps[end:]


def helm_menu(chooser: HexChooser) -> Menu:
    move = _move_now(chooser)

    def items() -> Iterator[Choice]:
        yield from _offer(chooser, "⟲ Port", move.speed, _turned(move.steps, "P"))
        yield from _offer(chooser, "Slower", move.speed - 1, move.steps)
        yield from _offer(chooser, "Faster", move.speed + 1, move.steps)
        yield from _offer(chooser, "Starboard ⟳", move.speed, _turned(move.steps, "S"))

    return Menu("Helm", items, move_words(move), as_buttons=True, stays_open=True)


def exact_move_menu(chooser: HexChooser) -> Iterator[Menu]:
    """With the helm's buttons, these can make any move."""
    move = _move_now(chooser)

    def items() -> Iterator[Choice]:
        if last := re.fullmatch(r"(.*?)(F?)([PS]+)(F*)", move.steps):
            head, before, turn, after = last.groups()
            if after:
                yield from _offer(chooser, "Turn a hex later", move.speed, f"{head}{before}F{turn}{after[1:]}")
            if before:
                yield from _offer(chooser, "Turn a hex sooner", move.speed, f"{head}{turn}F{after}")
        if move.steps.endswith("F"):
            yield from _offer(chooser, "End with a turn to port", move.speed, move.steps + "P")
            yield from _offer(chooser, "End with a turn to starboard", move.speed, move.steps + "S")
        for speed in reversed(move_limits(chooser.view, chooser.ship).speeds):
            yield from _offer(chooser, f"Speed {speed}", speed, move.steps)

    return submenu("Exact move", items, "any speed, and where to turn", stays=True)
