"""Reading an export's file an item at a time. Read whole, a long campaign's would not fit in a small server."""

import codecs
import json
import re
from array import array
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

from rules.campaign.export import ITEMS, NO_EXPORT, Export, read_export, read_item
from rules.core import files
from rules.core.model import Frozen
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.shape import DEEPEST, LONGEST_LIST, TOO_DEEP
from rules.core.shelf import Shelf

READ_WHOLE = 500_000
"""Up to this size an export is read as any file is, and forgiven what an editor or a chat has done to it."""
MOST_ITEMS = 1_000_000
LARGEST_ITEM = 16 * 2**20
MOST_ITEM_VALUES = 1_000_000
MOST_KEPT_VALUES = 4_000_000
"""In the records and secrets together, which stay in memory. Format 1 was written with no such limit, and has none."""
TABLE_WEIGHT = 10
"""A table takes about as much memory as this many values."""
WIDE_BYTES = 6
"""So many bytes count as a value in a record that is not plain ASCII, whose text may take four times the room."""

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
_SCALAR = re.compile(rb"%s|[\w.+-]++" % _STRING.pattern)
_TO_A_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|%s)*+(?:([\[{])|[\]}])' % _STRING.pattern)
_KEY = re.compile(rb'"(\w{1,60})"\s*+:\s*+')
_SPACE = re.compile(rb"\s*+")


def read_export_file(raw: bytes) -> Export:
    return read_export(files.parse(files.decode(raw))) if len(raw) <= READ_WHOLE else read_in_pieces(raw)


def read_in_pieces(raw: bytes) -> Export:
    """Every item is checked now. The rolls and the journal are read again whenever they are wanted."""
    head, lists = _Cutter(_as_utf8(raw)).cut()
    bare = read_export(head)

    def shelf(name: str) -> Shelf[Any]:
        items = lists[name]
        return Shelf(range(len(items)), lambda n: read_item(name, n, _document(items[n]), head["version"]))

    keeper = _Keeper(MOST_KEPT_VALUES if bare.version > 1 else None)
    kept = {name: tuple(map(keeper.keep, lists[name], shelf(name))) for name in ("secrets", "records")}
    shelves = {name: shelf(name) for name in ("rolls", "journal")}
    for each in shelves.values():
        for _ in each:
            pass
    return bare.model_copy(update=shelves | kept)


class _Keeper:
    """Counts what stays in memory. Each ship's record repeats its design, which is kept and counted once."""

    def __init__(self, most: int | None) -> None:
        self._most = most
        self._designs: dict[bytes, Frozen] = {}
        self._weight = 0

    def keep(self, text: bytes, item: Frozen) -> Frozen:
        if isinstance(design := getattr(item, "design", None), Frozen):
            digest = sha256(design.model_dump_json().encode()).digest()
            if first := self._designs.get(digest):
                item, text = item.but(design=first), item.model_dump_json(exclude={"design"}).encode()
            else:
                self._designs[digest] = design
        self._weight += _weight_when_kept(text)
        if self._most and self._weight > self._most:
            raise Refusal(f"That export's records hold over {self._most:,} values, which is the most.")
        return item


def _as_utf8(raw: bytes) -> bytes:
    """Through a decoder by the megabyte, because one emoji makes a whole text take four bytes to a character."""
    for encoding in files.encodings_of(raw):
        pieces = codecs.iterdecode((raw[at : at + 2**20] for at in range(0, len(raw), 2**20)), encoding)
        try:
            if encoding == "utf-8-sig":
                return raw if sum(map(len, pieces)) else b""
            return b"".join(piece.encode() for piece in pieces)
        except UnicodeError:
            continue
    raise Refusal(files.NOT_TEXT)


def _weight(item: bytes) -> int:
    """About how many values it holds. Commas in its texts count too, unless that would put it over the limit."""
    weight = _marks(item, 0, len(item))
    if weight > MOST_ITEM_VALUES:
        weight -= sum(_marks(item, *string.span()) for string in _STRING.finditer(item))
    return weight


def _weight_when_kept(item: bytes) -> int:
    wide = not item.isascii() or b"\\u" in item
    return _weight(item) + wide * len(item) // WIDE_BYTES


def _marks(item: bytes, start: int, end: int) -> int:
    commas, lists, tables = (item.count(mark, start, end) for mark in b",[{")
    return commas + lists + TABLE_WEIGHT * tables


def _document(item: bytes) -> Any:
    try:
        return json.loads(item.decode(), object_pairs_hook=_table)
    except ValueError:
        raise Refusal(f"That export is not valid JSON in {quoted(item[:200].decode(errors='ignore'))}.") from None


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > LONGEST_LIST:
        raise Refusal(f"That export has a table of {len(pairs):,} keys; the most is {LONGEST_LIST:,}.")
    return files.each_key_once(pairs)


class _Cutter:
    """Finds where each item of an export begins and ends, without reading it."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._at = len(codecs.BOM_UTF8) if raw.startswith(codecs.BOM_UTF8) else 0
        self._items = 0

    def cut(self) -> tuple[dict[str, Any], dict[str, Sequence[bytes]]]:
        """The export with its lists left empty, and the text of each of their items."""
        head: dict[str, Any] = {}
        lists = {}
        if not self._takes(b"{"):
            raise Refusal(NO_EXPORT)
        for _ in self._until(b"}"):
            name = self._match(_KEY)[1].decode()
            if name in head or name not in Export.model_fields:
                raise Refusal(f"That export has an unknown or repeated key, {name}." if head else NO_EXPORT)
            if name in ITEMS:
                head[name], lists[name] = [], self._list()
            else:
                head[name] = _document(self._raw[self._at : self._end_of_value()])
        if self._at < len(self._raw):
            raise self._fault()
        return head, lists

    def _list(self) -> Sequence[bytes]:
        raw, edges = self._raw, array("Q")
        if not self._takes(b"["):
            raise self._fault()
        for _ in self._until(b"]"):
            self._items += 1
            if self._items > MOST_ITEMS:
                raise Refusal(f"That export holds over {MOST_ITEMS:,} items, which is the most.")
            edges.extend((self._at, self._end_of_value()))
        return Shelf(range(0, len(edges), 2), lambda n: raw[edges[n] : edges[n + 1]])

    def _until(self, closer: bytes) -> Iterator[None]:
        """Stops at each thing in a list or table."""
        if not self._takes(closer):
            yield
            while self._takes(b","):
                yield
            if not self._takes(closer):
                raise self._fault()

    def _end_of_value(self) -> int:
        start, depth = self._at, 0
        if not self._raw.startswith((b"[", b"{"), start):
            self._match(_SCALAR)
        else:
            for _ in range(2 * MOST_ITEM_VALUES):
                depth += 1 if self._match(_TO_A_BRACKET)[1] else -1
                if not 0 < depth <= DEEPEST:
                    break
        if depth > DEEPEST:
            raise Refusal(TOO_DEEP)
        if (size := self._at - start) > LARGEST_ITEM:
            raise Refusal(f"That export has an item of over {LARGEST_ITEM // 2**20} MB, which is the most.")
        if depth or (
            size * TABLE_WEIGHT > MOST_ITEM_VALUES and _weight(self._raw[start : self._at]) > MOST_ITEM_VALUES
        ):
            raise Refusal(f"That export has an item of over {MOST_ITEM_VALUES:,} values, which is the most.")
        return self._at

    def _takes(self, mark: bytes) -> bool:
        self._match(_SPACE)
        if found := self._raw.startswith(mark, self._at):
            self._at += 1
            self._match(_SPACE)
        return found

    def _match(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        match = pattern.match(self._raw, self._at)
        if match is None:
            raise self._fault()
        self._at = match.end()
        return match

    def _fault(self) -> Refusal:
        line = 1 + self._raw.count(b"\n", 0, self._at)
        return Refusal(f"That export is cut short, or is not valid JSON, at line {line}.")
