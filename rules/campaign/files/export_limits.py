"""The limits on an export. They are the same for every format, and for writing one as for reading it."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from rules.core.files.limits import DEEPEST, LONGEST_LIST, TOO_DEEP
from rules.core.model import Frozen
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.officers.officer import Officer, ServiceLine

LARGEST_UNPACKED = 256 * 2**20
MOST_ITEMS = 2_000_000
LARGEST_ITEM = 16 * 2**20
MOST_ITEM_VALUES = 1_000_000
MOST_ROLLS_IN_AN_ENTRY = 100_000
MOST_EARLIER_SEASONS = 100
MOST_KEPT_VALUES = 4_000_000
"""In the records and secrets together, which stay in memory."""
TABLE_WEIGHT = 10
"""A table takes about as much memory as this many values."""
BYTES_TO_A_VALUE = 24
WIDE_BYTES = 6
"""So many bytes count as a value in a record that is not plain ASCII, whose text may take four times the room."""


def check_size(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise Refusal(f"That export is over {LARGEST_UNPACKED // 2**20} MB unpacked, which is the most.")


def check_items(items: int) -> None:
    if items > MOST_ITEMS:
        raise Refusal(f"That export holds over {MOST_ITEMS:,} items, which is the most.")


def check_item_size(size: int) -> None:
    if size > LARGEST_ITEM:
        raise Refusal(f"That export has an item of over {LARGEST_ITEM // 2**20} MB, which is the most.")


def check_rolls(rolls: int) -> None:
    if rolls > MOST_ROLLS_IN_AN_ENTRY:
        raise Refusal(f"That export has an entry of over {MOST_ROLLS_IN_AN_ENTRY:,} rolls, which is the most.")


def check_seasons(earlier: int) -> None:
    if earlier > MOST_EARLIER_SEASONS:
        raise Refusal(f"That export holds over {MOST_EARLIER_SEASONS} earlier seasons, which is the most.")


def build_item(event: str, value: Any, events: Iterator[tuple[str, Any]]) -> Any:
    """The JSON value that begins with this event of ijson's. It is refused as soon as it passes a limit."""
    root: list[Any] = []
    holders: list[Any] = [root]
    key, weight = "", 0
    while True:
        if event == "map_key":
            key = value
            if key in holders[-1]:
                raise Refusal(f"That export has an unknown or repeated key, {quoted(key)}.")
            if len(holders[-1]) == LONGEST_LIST:
                raise Refusal(f"That export has a table of over {LONGEST_LIST:,} keys, which is the most.")
        elif event in ("end_map", "end_array"):
            holders.pop()
        else:
            holder, opens = holders[-1], event in ("start_map", "start_array")
            weight += TABLE_WEIGHT if event == "start_map" else 1
            if weight > MOST_ITEM_VALUES:
                raise Refusal(f"That export has an item of over {MOST_ITEM_VALUES:,} values, which is the most.")
            if opens:
                if len(holders) > DEEPEST:
                    raise Refusal(TOO_DEEP)
                holders.append(value := {} if event == "start_map" else [])
            if isinstance(holder, list):
                holder.append(value)
            else:
                holder[key] = value
        if len(holders) == 1:
            return root[0]
        event, value = next(events)


class MemoryBudget:
    """Counts what stays in memory. A design or a line of service that several records hold is kept and counted once."""

    def __init__(self) -> None:
        self._designs: dict[bytes, Frozen] = {}
        self._lines: dict[ServiceLine, ServiceLine] = {}
        self._weight = 0

    def keep(self, item: Frozen) -> Frozen:
        shared: dict[str, Any] = {}
        if isinstance(design := getattr(item, "design", None), Frozen):
            shared["design"] = self._design(design)
        if isinstance(item, Officer):
            shared["service"] = tuple(map(self._line, item.service))
            self._weight += len(item.service) // 4
        self._count(item.model_dump_json(exclude=set(shared)))
        return item.replace(**shared) if shared else item

    def _design(self, design: Frozen) -> Frozen:
        text = design.model_dump_json()
        if (digest := sha256(text.encode()).digest()) not in self._designs:
            self._designs[digest] = design
            self._count(text)
        return self._designs[digest]

    def _line(self, line: ServiceLine) -> ServiceLine:
        if line not in self._lines:
            self._count(line.model_dump_json())
        return self._lines.setdefault(line, line)

    def _count(self, text: str) -> None:
        values = text.count(",") + text.count("[") + TABLE_WEIGHT * text.count("{")
        if text.isascii():
            self._weight += max(values, len(text) // BYTES_TO_A_VALUE)
        else:
            self._weight += values + len(text.encode()) // WIDE_BYTES
        if self._weight > MOST_KEPT_VALUES:
            raise Refusal(f"That export's records hold over {MOST_KEPT_VALUES:,} values, which is the most.")


class Totals:
    """An export and the earlier seasons inside it have one set of limits between them."""

    def __init__(self) -> None:
        self.budget = MemoryBudget()
        self._size = self._items = 0

    def add(self, size: int = 0, items: int = 0) -> None:
        self._size, self._items = self._size + size, self._items + items
        check_size(self._size)
        check_items(self._items)
