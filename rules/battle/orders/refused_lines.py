"""Lines that were refused, kept so that the form can offer them to be mended."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.orders.calls import CallForOrders
from rules.core.model import Sealed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View


class RefusedLines(Sealed):
    """The id is a ship's. They stand in the form in place of its saved line."""

    kind: Literal["refused-lines"] = "refused-lines"
    call: int
    author: int
    line: str | None = None
    unaddressed: tuple[str, ...] = ()
    """Those that named no ship. They are kept with their author's first."""


def refused_lines(view: View, call: CallForOrders, ship: Ship) -> RefusedLines | None:
    kept = view.find(RefusedLines, ship.id)
    return kept if kept and (kept.call, kept.author) == (call.id, view.user) else None


def refusal_of_line(causes: Sequence[str], would_do: str | None) -> Refusal:
    """The first few causes, and any line that would be taken instead."""
    return Refusal(" ".join(causes[:3]) + (f" Try `{would_do}`." if would_do else ""))
