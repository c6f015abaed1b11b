"""Writing and reading an export's file an item at a time. Whole, a long campaign's would not fit in a small server."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

import ijson
from pydantic import AwareDatetime

from rules.campaign.files import export_limits as limits
from rules.campaign.files.export import (
    ITEMS,
    NO_EXPORT,
    EarlierSeason,
    Export,
    Exporter,
    line_of,
    read_export,
    read_item,
)
from rules.core.files import decoding
from rules.core.files.lazy_sequence import LazySequence
from rules.core.files.spool import Spool
from rules.core.journal import Entry
from rules.core.model import Frozen
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

READ_WHOLE = 500_000
"""Up to this size an export is read as any file is, and forgiven what an editor or a chat has done to it."""
_KEPT, _SPOOLED = ("secrets", "records"), ("rolls", "journal", "earlier")
_CHARACTERS_AT_A_TIME = 2**18


class ExportWriter:
    """It refuses an export that `read_export_file` would."""

    def __init__(
        self, campaign: Campaign, made: AwareDatetime, viewer: View | None, totals: limits.Totals | None = None
    ) -> None:
        self._exporter = Exporter(campaign, viewer)
        self._head = self._exporter.head(made)
        self._lists = {name: Spool() for name in ITEMS}
        self.totals = totals or limits.Totals()
        self.totals.add(size=sum(map(len, self.text())))
        for name in _KEPT:
            for item in getattr(self._head, name):
                self._add(name, self.totals.budget.keep(item))

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            shown, rolls = self._exporter.next_entry(entry)
            limits.check_rolls(len(rolls))
            for roll in rolls:
                self._add("rolls", roll)
            if shown:
                self._add("journal", shown)

    def add_earlier(self, season: EarlierSeason) -> None:
        limits.check_seasons(len(self._lists["earlier"].items()) + 1)
        self._add("earlier", season)

    def text(self) -> Iterator[bytes]:
        return self._head.text({name: spool.items() for name, spool in self._lists.items()})

    def _add(self, name: str, item: Frozen) -> None:
        line = line_of(item)
        self.totals.add(size=len(line) + len(b",\n") * bool(self._lists[name].items()), items=1)
        limits.check_item_size(len(line))
        if len(line) + limits.TABLE_WEIGHT * line.count(b"{") > limits.MOST_ITEM_VALUES:
            events = ijson.basic_parse(io.BytesIO(line), use_float=True)
            event, value = next(events)
            limits.build_item(event, value, events)
        self._lists[name].append(line)


def read_export_file(file: IO[bytes], budget: limits.MemoryBudget | None = None) -> Export:
    start = file.read(READ_WHOLE + 1)
    if len(start) <= READ_WHOLE:
        return read_export(decoding.parse(decoding.decode(start)))
    file.seek(0)
    return read_in_pieces(file, budget)


def read_in_pieces(file: IO[bytes], budget: limits.MemoryBudget | None = None) -> Export:
    """Every item is checked now. The rolls and the journal are read again whenever they are wanted."""
    head, lists = _Reader(file).split()
    bare = read_export(head)

    def lazy(name: str) -> LazySequence[Any]:
        items = lists[name]
        return LazySequence(range(len(items)), lambda n: read_item(name, n, json.loads(items[n]), head["version"]))

    budget = budget or limits.MemoryBudget()
    kept = {name: tuple(map(budget.keep, lazy(name))) for name in _KEPT}
    spooled = {name: lazy(name) for name in _SPOOLED if lists.get(name)}
    for each in spooled.values():
        for _ in each:
            pass
    return bare.model_copy(update=spooled | kept)


class _Reader:
    """The items are set aside unchecked, since the format's number may come after them."""

    def __init__(self, file: IO[bytes]) -> None:
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self._text = io.TextIOWrapper(file, encoding, newline="")
        self._size = self._in_item = self._items = 0
        self._place = "its start"

    def read(self, size: int) -> bytes:
        """For ijson, which wants UTF-8, and would gather a text of any length."""
        limits.check_item_size(self._in_item)
        piece = self._text.read(size).encode()
        self._size += len(piece)
        self._in_item += len(piece)
        limits.check_size(self._size)
        return piece

    def split(self) -> tuple[dict[str, Any], dict[str, Sequence[bytes]]]:
        """The export with its lists left empty, and the text of each of their items."""
        try:
            # Without use_float, a number of thousands of digits crashes ijson's C parser.
            return self._split(ijson.basic_parse(self, buf_size=_CHARACTERS_AT_A_TIME, use_float=True))
        except UnicodeError:
            raise Refusal("That export is not text. Save it as UTF-8.") from None
        except ijson.JSONError:
            fault = f"That export is cut short, or is not valid JSON, at {self._place}."
            raise Refusal(NO_EXPORT if self._place == "its start" else fault) from None

    def _split(self, events: Iterator[tuple[str, Any]]) -> tuple[dict[str, Any], dict[str, Sequence[bytes]]]:
        head: dict[str, Any] = {}
        lists = {}
        if next(events)[0] != "start_map":
            raise Refusal(NO_EXPORT)
        for event, name in events:
            if event == "end_map":
                self._place = "its end"
                continue
            if name in head or name not in Export.model_fields:
                raise Refusal(f"That export has an unknown or repeated key, {quoted(name)}." if head else NO_EXPORT)
            self._place = name
            event, value = next(events)
            if name in ITEMS and event == "start_array":
                head[name], lists[name] = [], self._list(name, events)
            elif name in ITEMS:
                raise Refusal(f"That export is damaged at {name}: it should be a list.")
            else:
                head[name] = self._item(event, value, events)
        return head, lists

    def _list(self, name: str, events: Iterator[tuple[str, Any]]) -> Sequence[bytes]:
        spool = Spool()
        for n, (event, value) in enumerate(events, 1):
            if event == "end_array":
                break
            self._place, self._items = f"{name} {n}", self._items + 1
            limits.check_items(self._items)
            spool.append(json.dumps(self._item(event, value, events), ensure_ascii=False).encode())
        return spool.items()

    def _item(self, event: str, value: Any, events: Iterator[tuple[str, Any]]) -> Any:
        item = limits.build_item(event, value, events)
        self._in_item = 0
        return item
