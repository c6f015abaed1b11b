"""Making a balanced deck of threshold cards from a list of symbols."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

from rules.core.dice.rolls import shuffled
from rules.core.model import Frozen
from rules.core.refusal import Refusal

COLUMNS = 5
CARDS_BY_ROWS = {1: 50, 2: 33, 3: 17}
Special = Literal["no effect", "draw 2", "draw 3", "event"]
EXTRA_CARDS: dict[Special, int] = {"no effect": 5, "draw 2": 10, "draw 3": 5, "event": 10}
Row = tuple[str, ...]


class Card(Frozen):
    number: int
    rows: tuple[Row, ...] = ()
    special: Special | None = None

    @property
    def draws(self) -> int:
        """How many more cards this one draws."""
        return {"draw 2": 2, "draw 3": 3}.get(self.special or "", 0)


@lru_cache(maxsize=32)
def make_deck(symbols: tuple[str, ...], extra_cards: bool = False, seed: int | None = None) -> tuple[Card, ...]:
    """The same symbols always make the same deck, so a draw on record can be looked up. A seed makes another."""
    if len(set(symbols)) < max(COLUMNS, len(symbols)):
        raise Refusal(f"A deck needs at least {COLUMNS} symbols, all different.")
    sizes = [rows for rows, cards in CARDS_BY_ROWS.items() for _ in range(cards)]
    rows = iter(_balanced_rows(symbols, sum(sizes), "" if seed is None else f"{seed} "))
    cards = [Card(number=n, rows=tuple(next(rows) for _ in range(size))) for n, size in enumerate(sizes, 1)]
    specials = [special for special, cards in EXTRA_CARDS.items() for _ in range(cards)] if extra_cards else []
    return (*cards, *(Card(number=n, special=special) for n, special in enumerate(specials, len(cards) + 1)))


def _balanced_rows(symbols: Sequence[str], wanted: int, salt: str) -> list[Row]:
    """Rows in which any two symbols' counts differ by one at most, in all and in each column.

    A block of rows walks each column once round a ring of the symbols, from five different starts. A
    whole block uses every symbol once a column. The last, short block spaces its starts evenly, so
    that its five stretches of the ring overlap as evenly as they can.
    """
    size = len(symbols)
    rows: list[Row] = []
    while (left := wanted - len(rows)) > 0:
        seed = f"{salt}block {len(rows)}"
        ring = shuffled(symbols, f"{seed} ring")
        spread = range(size) if left >= size else [column * size // COLUMNS for column in range(COLUMNS)]
        starts = shuffled(spread, f"{seed} starts")[:COLUMNS]
        rows += [tuple(ring[(start + n) % size] for start in starts) for n in range(min(size, left))]
    return shuffled(rows, f"{salt}rows")


def first_match(row: Row, has: Callable[[str], bool]) -> int | None:
    """The column at which reading a row from the left stops; None if the row has no effect."""
    return next((column for column, symbol in enumerate(row) if has(symbol)), None)


def cards_for(check: int) -> int:
    """One card at the first threshold, two at the second, and three from then on."""
    return min(check, 3)
