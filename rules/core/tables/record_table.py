"""The records of one class, with the indexes that have been asked for."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Sequence
from typing import Any, Generic, TypeVar

from rules.core.model import Record

R = TypeVar("R", bound=Record)
Index = dict[Hashable, list[int]]


class Table(Generic[R]):
    """An index is built when first needed. Copies share it until a write has to change it."""

    def __init__(self, rows: dict[int, R]) -> None:
        self.rows = rows
        self.stamp = object()
        """Replaced at every write."""
        self._indexes: dict[str, Index] = {}
        self._unshared: set[str] = set()

    def copy(self) -> "Table[R]":
        twin = Table(self.rows.copy())
        if self.rows:  # `EMPTY` stands in for every class, and has their indexes
            twin._indexes = self._indexes.copy()
        self._unshared.clear()
        return twin

    def all(self) -> list[R]:
        return list(map(self.rows.__getitem__, sorted(self.rows)))

    def where(self, field: str, value: Hashable) -> list[R]:
        return list(map(self.rows.__getitem__, self.ids(field, value)))

    def ids(self, field: str, value: Hashable) -> Sequence[int]:
        if field not in self._indexes:
            index: Index = {}
            for record in self.all():
                index.setdefault(getattr(record, field), []).append(record.id)
            self._indexes[field] = index
        return self._indexes[field].get(value, ())

    def put(self, record: R) -> None:
        old, self.rows[record.id] = self.rows.get(record.id), record
        self._reindex(old, record)

    def drop(self, id: int) -> None:
        self._reindex(self.rows.pop(id), None)

    def _reindex(self, old: R | None, new: R | None) -> None:
        """A list of ids is replaced and never changed, since another table's index may hold it."""
        self.stamp = object()
        for field, index in self._indexes.items():
            if old and new and getattr(old, field) == getattr(new, field):
                continue
            if field not in self._unshared:
                index = self._indexes[field] = index.copy()
                self._unshared.add(field)
            if old:
                ids = index[getattr(old, field)] = index[getattr(old, field)].copy()
                del ids[bisect_left(ids, old.id)]
            if new:
                ids = index[getattr(new, field)] = [*index.get(getattr(new, field), ())]
                insort(ids, new.id)


EMPTY: Table[Any] = Table({})
