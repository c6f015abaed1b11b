"""The journal's rows."""

import sqlite3
import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from bot.services.workers import off_loop
from bot.store.database import Database, document
from bot.store.errors import loading
from rules.battle.events import OrdersSaved
from rules.core import upgrades
from rules.core.journal import Entry, Overwritten

PUBLIC = "public"
Row = tuple[int, bool, bool, str, int, bytes, bytes | None]
_AT_A_TIME = 25
_ROWS_A_READ = 200
_MOST_SEARCHED = 500
_MOST_UNCOMPRESSED = 3
"""Overwritten records. An order has fewer, and compressing them would only slow it."""
_SELECT = "SELECT undone, format, body, overwritten FROM journal WHERE campaign = ?"


def _tags(entry: Entry) -> Iterator[str]:
    if entry.concerns:
        yield f"battle:{entry.concerns}"
    for event in entry.events:
        if isinstance(event, OrdersSaved) and event.audience:
            yield from (f"orders:{side}" for side in event.audience.sides)
        elif event.audience is None:
            yield PUBLIC
            yield from (f"{ref.what}:{ref.id}" for ref in event.refs())
        else:
            yield from (f"side:{side}" for side in event.audience.sides)
            yield from (f"user:{user}" for user in event.audience.users if user != entry.author.id)


def row_of(entry: Entry) -> Row:
    tags = f" {' '.join(sorted(set(_tags(entry))))} "
    overwritten = None
    if len(entry.before) > _MOST_UNCOMPRESSED:
        overwritten = zlib.compress("\n".join(old.model_dump_json() for old in entry.before).encode())
    body = entry.model_dump_json(exclude={"before"} if overwritten else None).encode()
    return entry.number, entry.final, entry.undone, tags, upgrades.current(), body, overwritten


def append(
    connection: sqlite3.Connection, id: int, rows: Sequence[Row], interaction: int | None, undone: Sequence[int]
) -> None:
    """The interaction is that of the last entry. Only an import brings more than one."""
    connection.executemany(
        "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?)",
        ((id, row[0], interaction if row is rows[-1] else None, *row[1:]) for row in rows),
    )
    if undone:
        keys = [(id, number) for number in undone]
        connection.executemany("UPDATE journal SET undone = 1 WHERE campaign = ? AND number = ?", keys)


def _entries(rows: Sequence[Any]) -> list[Entry]:
    with loading("a journal entry"):
        return [_entry(*row) for row in rows]


def _entry(undone: bool, format: int, body: str, overwritten: bytes | None) -> Entry:
    fields = {**document(format, body), "undone": undone}
    if overwritten:
        try:
            lines = zlib.decompress(overwritten).decode().split("\n")
        except zlib.error as error:
            raise ValueError(str(error)) from None
        fields["before"] = [Overwritten.model_validate(document(format, line)) for line in lines]
    return Entry.model_validate(fields)


class _Unread(Sequence[Entry]):
    """Each entry is revived when it is first asked for."""

    def __init__(self, rows: list[Any]) -> None:
        self._items = rows

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return _Unread(self._items[index])
        if not isinstance(self._items[index], Entry):
            (self._items[index],) = _entries([self._items[index]])
        return self._items[index]


async def by_interaction(database: Database, id: int, interaction: int) -> Entry | None:
    rows = await database.read(f"{_SELECT} AND interaction = ?", id, interaction)
    return next(iter(await off_loop(_entries, rows)), None)


async def between(database: Database, id: int, first: int, last: int) -> list[Entry]:
    return await off_loop(list, await unread(database, id, first, last))


async def unread(database: Database, id: int, first: int, last: int) -> Sequence[Entry]:
    """Like `between`, for work off the loop that may need only a few of the entries."""
    rows: list[Any] = []
    for start in range(max(first, 1), last + 1, _ROWS_A_READ):
        end = min(last, start + _ROWS_A_READ - 1)
        rows += await database.read(f"{_SELECT} AND number BETWEEN ? AND ? ORDER BY number", id, start, end)
    return _Unread(rows)


async def stories(database: Database, id: int, last: int) -> AsyncIterator[list[Entry]]:
    """All that stands, without its rolls or what it overwrote. A few at a time, so that nobody else waits for long."""
    for first in range(1, last + 1, _AT_A_TIME):
        rows = await database.read(
            "SELECT undone, format, json_remove(body, '$.before', '$.rolls'), NULL FROM journal "
            "WHERE campaign = ? AND number BETWEEN ? AND ? AND NOT undone ORDER BY number",
            id,
            first,
            min(last, first + _AT_A_TIME - 1),
        )
        yield await off_loop(_entries, rows)


async def week_began(database: Database, id: int) -> int:
    """The number of the latest entry that undo may not reach behind."""
    ((number,),) = await database.read("SELECT max(number) FROM journal WHERE campaign = ? AND final", id)
    return int(number)


async def latest(
    database: Database, id: int, most: int, before: int, tags: Sequence[str] = (), since: int = 0
) -> list[Entry]:
    """The last entries that have any of these tags, or with none the last of all. Oldest first."""
    tagged = " OR ".join("instr(tags, ?)" for _ in tags) or "1"
    rows = await database.read(
        f"{_SELECT} AND number >= ? AND number < ? AND ({tagged}) ORDER BY number DESC LIMIT ?",
        id,
        since,
        before,
        *(f" {tag} " for tag in tags),
        most,
    )
    return await off_loop(_entries, rows[::-1])


async def news(
    database: Database, id: int, numbers: range, tags: Sequence[str], kinds: Sequence[str], most: int
) -> list[Entry]:
    """Of the latest standing entries with any of these tags, the last that hold an event of these kinds. Oldest first.

    They come without their rolls or what they overwrote.
    """
    tagged, holding = " OR ".join("instr(tags, ?)" for _ in tags), " OR ".join("instr(body, ?)" for _ in kinds)
    rows = await database.read(
        "SELECT 0, format, json_remove(body, '$.before', '$.rolls'), NULL FROM journal "
        "WHERE campaign = ? AND number IN ("
        f"SELECT number FROM journal WHERE campaign = ? AND number >= ? AND number < ? AND NOT undone AND ({tagged}) "
        f"ORDER BY number DESC LIMIT ?) AND ({holding}) ORDER BY number DESC LIMIT ?",
        id,
        id,
        numbers.start,
        numbers.stop,
        *(f" {tag} " for tag in tags),
        _MOST_SEARCHED,
        *(f'"kind":"{kind}"' for kind in kinds),
        most,
    )
    return await off_loop(_entries, rows[::-1])


async def last_orders(database: Database, id: int, numbers: range, side: int, user: int) -> dict[int, int]:
    """For each battle, the number of this player's latest orders, among their side's latest."""
    rows = await database.read(
        "SELECT json_extract(body, '$.battle'), max(number) FROM (SELECT number, body FROM journal "
        "WHERE campaign = ? AND number >= ? AND number < ? AND instr(tags, ?) ORDER BY number DESC LIMIT ?) "
        "WHERE json_extract(body, '$.author.id') = ? GROUP BY 1",
        id,
        numbers.start,
        numbers.stop,
        f" orders:{side} ",
        _MOST_SEARCHED,
        user,
    )
    return dict(rows)
