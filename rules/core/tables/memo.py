"""Keeping what was worked out from a campaign's tables, for as long as none of those tables is written."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeVar

from rules.core.model import Record
from rules.core.tables.record_table import EMPTY, Table

MOST_KEPT = 256
"""The console keeps a few results for each ship of a fleet."""
T = TypeVar("T")
Tables = Mapping[type[Record], Table[Any]]


class _Watched(Tables):
    """Notes each table that is read, even one that has no records yet."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.stamps: dict[type[Record], object] = {}

    def __getitem__(self, kind: type[Record]) -> Table[Any]:
        table = self._tables.get(kind, EMPTY)
        self.stamps[kind] = table.stamp
        return table

    def __iter__(self) -> Iterator[type[Record]]:
        raise TypeError("a result that is kept must ask for its records by class")

    def __len__(self) -> int:
        return len(self._tables)


class _WatchedCopy(dict[type[Record], Table[Any]]):
    """Fetches each table when it is first read, so that work may try things out on a draft and still be kept."""

    def __init__(self, watched: Tables) -> None:
        self._watched = watched

    def __missing__(self, kind: type[Record]) -> Table[Any]:
        return self.setdefault(kind, self._watched[kind])

    def get(self, kind: type[Record], default: object = None, /) -> Table[Any]:
        return self[kind]

    def __iter__(self) -> Iterator[type[Record]]:
        return iter(self._watched)


def copy_of(tables: Tables) -> dict[type[Record], Table[Any]]:
    return _WatchedCopy(tables) if isinstance(tables, _Watched | _WatchedCopy) else dict(tables)


class Memo:
    """A campaign hands it on to its views, its drafts and their results.

    Threads share it without a lock: a result is stored whole, with the stamps of what it read, in one step.
    Two may do the same work at once. A result must not keep the campaign that it was worked out from.
    """

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[dict[type[Record], object], Any]] = {}

    def cached(self, key: Hashable, tables: Tables, work: Callable[[Tables], T]) -> T:
        kept = self._kept.get(key)
        if kept is None or any(tables.get(kind, EMPTY).stamp is not stamp for kind, stamp in kept[0].items()):
            if len(self._kept) >= MOST_KEPT:
                self._kept.clear()
            watched = _Watched(tables)
            kept = self._kept[key] = watched.stamps, work(watched)
        result: T = kept[1]
        return result
