"""Guns that cover one arc miss their turn when the enemy moves a little aside, so a search must allow for that."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, pi

STRAY = 4
"""MU by which an enemy may end to one side of where it was expected."""
NARROW = 2
"""How many times as strong its best bearing is as one 60 degrees off, in a ship that must be pointed."""
_Table = tuple[tuple[float, ...], ...]
"""By sector, and then by whole MU."""


def allowing_for_stray(table: Sequence[Sequence[float]]) -> Sequence[Sequence[float]]:
    """The table as it is, for a ship with wide arcs."""
    sixth = len(table) // 6
    narrow = table[0][0] > NARROW * max(table[sixth][0], table[-sixth - 1][0])
    return _spread(tuple(map(tuple, table))) if narrow else table


@lru_cache(maxsize=512)
def _spread(table: _Table) -> _Table:
    """Each sector is a mean of those in which the enemy may turn out to be, the nearer counting for more."""
    sectors, columns = len(table), []
    for distance, column in enumerate(zip(*table, strict=True)):
        width = 1 + atan2(2 * STRAY, distance + 0.5) * sectors / 2 / pi
        weights = {n: width - abs(n) for n in range(-int(width), int(width) + 1)} if any(column) else {0: 1}
        total = sum(weights.values())
        columns.append([sum(column[(s + n) % sectors] * w for n, w in weights.items()) / total for s in range(sectors)])
    return tuple(zip(*columns, strict=True))
