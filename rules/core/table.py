"""The records of one class, with the indexes that have been asked for."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from rules.core.model import Record

R = TypeVar("R", bound=Record)
Index = dict[Hashable, list[int]]


class Table(Generic[R]):
    """An index is built when first needed and never changed, so copies share it until a write makes it wrong."""

    def __init__(self, rows: dict[int, R]) -> None:
        self.rows = rows
        self.stamp = object()
        """Replaced at every write."""
        self._indexes: dict[str, Index] = {}

    def copy(self) -> "Table[R]":
        twin = Table(self.rows.copy())
        twin._indexes = self._indexes.copy()
        return twin

    def all(self) -> list[R]:
        return list(map(self.rows.__getitem__, sorted(self.rows)))

    def where(self, field: str, value: Hashable) -> list[R]:
        if field not in self._indexes:
            index: Index = {}
            for record in self.all():
                index.setdefault(getattr(record, field), []).append(record.id)
            self._indexes[field] = index
        return list(map(self.rows.__getitem__, self._indexes[field].get(value, ())))

    def put(self, record: R) -> None:
        old, self.rows[record.id] = self.rows.get(record.id), record
        self.stamp = object()
        for field in list(self._indexes):
            if old is None or getattr(old, field) != getattr(record, field):
                del self._indexes[field]

    def drop(self, id: int) -> None:
        del self.rows[id]
        self.stamp = object()
        self._indexes.clear()


EMPTY: Table[Any] = Table({})
