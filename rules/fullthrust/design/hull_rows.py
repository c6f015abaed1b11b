"""The damage track: its rows, the checks that they force, and the crew who are lost along it."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil


def split_rows(boxes: int, rows: int, spares_first: bool) -> tuple[int, ...]:
    """Rows as equal as can be. The Fleet Book puts spare boxes in the first, the second edition in the last."""
    each, spare = divmod(boxes, rows)
    sizes = [each + (n < spare) for n in range(rows)]
    return tuple(sizes if spares_first else reversed(sizes))


def rows_filled(rows: Sequence[int], damage: int) -> int:
    return sum(damage >= end for end in accumulate(row for row in rows if row))


def loss_number(last_row: int, rows_at_once: int = 1) -> int:
    """The d6 score on which a system is lost: 6, then 5, then 4, and one less for each extra row."""
    return max(4, 7 - last_row) - (rows_at_once - 1)


def crew_boxes(boxes: int, crew_factors: int) -> tuple[int, ...]:
    """The boxes at which a Fleet Book ship loses each crew factor. The last sits in the last box."""
    step = ceil(boxes / max(1, crew_factors))
    return tuple(boxes if n == crew_factors else min(n * step, boxes) for n in range(1, crew_factors + 1))
