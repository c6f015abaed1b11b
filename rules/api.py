"""The functions that other programs may rely on. All take and give plain values.

Everything else in `rules` and `bot` is internal, and may change in any release.
"""

from collections.abc import Sequence

from rules.cards import threshold_deck as cards_threshold_deck
from rules.cards.symbols import stock_symbols
from rules.core.dice.rolls import commitment, roll
from rules.core.refusal import Refusal
from rules.officers.actions import COMMAND, SIZES, actions
from rules.officers.officer import FIELDS
from rules.starcruiser import crew_quality

__all__ = ["action_price", "commitment", "crew_limits", "roll", "threshold_deck"]


def threshold_deck(symbols: Sequence[str] | None = None) -> list[list[list[str]]]:
    """The 100 cards made from these symbols, or from the stock 28. A card is its rows of five."""
    try:
        cards = cards_threshold_deck.make_deck(stock_symbols() if symbols is None else tuple(symbols))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return [[list(row) for row in card.rows] for card in cards]


def action_price(action: str, field: str, size: str = "small") -> int | None:
    """What an action costs a field, or `command`; None if it cannot. `size` is of the body, for `dodge`."""
    for value, known in ((action, tuple(actions())), (field, (COMMAND, *FIELDS)), (size, SIZES)):
        if value not in known:
            raise ValueError(f"{value!r} is not one of {', '.join(known)}")
    return actions()[action].price([field], SIZES.index(size))


def crew_limits(ma: int, cq: int) -> dict[str, int | bool | None]:
    """What a Star Cruiser crew of quality `cq` can do with movement allowance `ma`."""
    if ma < 0:
        raise ValueError(f"a movement allowance is 0 or more, not {ma}")
    return crew_quality.limits(ma, cq).model_dump(exclude={"crew"})
