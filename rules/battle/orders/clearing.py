"""What is left of a ship's order once it has been carried out."""

from collections.abc import Callable
from typing import TypeVar

from rules.battle.orders.calls import Order, SavedOrder
from rules.core.draft import Draft
from rules.core.ships import Ship

GameOrder = TypeVar("GameOrder", bound=Order)


def keep_only_intent(
    draft: Draft, saved: SavedOrder, blank: GameOrder, line_of: Callable[[Draft, Ship, GameOrder], str]
) -> None:
    """An intent that is kept does not answer the next call."""
    ship = draft.get(Ship, saved.id)
    if saved.order.intent and ship.active:
        order = blank.replace(intent=saved.order.intent)
        revision = saved.revisions[-1].replace(line=line_of(draft, ship, order))
        draft.update(saved, order=order, revisions=(revision,), provisional=True)
    else:
        draft.drop(SavedOrder, saved.id)
