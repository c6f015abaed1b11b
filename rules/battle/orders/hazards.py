"""Asking a player again before they are Ready with a ship that would crash or leave the table."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from rules.battle.control import commander_of
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.ships import Ship
from rules.core.state import View

if TYPE_CHECKING:
    from rules.battle.orders.calls import CallForOrders

MOST_WARNINGS = 10
WARNINGS: dict[str, Callable[[View, "CallForOrders", Ship], Sequence[str]]] = {}
"""Each game's `Referee.warnings`, by the game's name. The games are a layer above, so the campaign fills this in."""


def warnings_for(draft: Draft, call: "CallForOrders", only: Iterable[int] | None = None) -> list[str]:
    """Of the ships that the author commands, from what their side knows."""
    view = draft.view()
    ids = call.ships if only is None else [id for id in only if id in call.ships]
    ours = (ship for ship in view.each(Ship, ids) if ship.active and ship.side == view.side)
    found = [
        warning
        for ship in ours
        if (warnings := WARNINGS[ship.game](view, call, ship)) and commander_of(draft, ship, draft.now) == view.user
        for warning in warnings
    ]
    more = len(found) - MOST_WARNINGS
    return found[:MOST_WARNINGS] + [f"And {more} more."] * (more > 0)


def require_no_warnings(draft: Draft, call: "CallForOrders", confirmed: Command) -> None:
    if draft.author.id not in call.ready and (warnings := warnings_for(draft, call)):
        raise NeedsConfirmation(
            "You are not Ready yet. With your orders as they stand:", "Ready anyway", confirmed, warnings
        )
