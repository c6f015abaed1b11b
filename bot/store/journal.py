"""The journal's rows."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from bot.store.database import Database, document
from bot.store.faults import reviving
from rules.battle.events import OrdersSaved
from rules.core import formats
from rules.core.journal import Entry

PUBLIC = "public"
_AT_A_TIME = 25
_SELECT = "SELECT undone, format, body FROM journal WHERE campaign = ?"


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


def append(
    connection: sqlite3.Connection, id: int, entries: Sequence[Entry], interaction: int | None, undone: Sequence[int]
) -> None:
    """The interaction is that of the last entry. Only an import brings more than one."""
    rows = [
        (
            id,
            entry.number,
            interaction if entry is entries[-1] else None,
            entry.final,
            entry.undone,
            f" {' '.join(sorted(set(_tags(entry))))} ",
            formats.current(),
            entry.model_dump_json(),
        )
        for entry in entries
    ]
    connection.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    if undone:
        keys = [(id, number) for number in undone]
        connection.executemany("UPDATE journal SET undone = 1 WHERE campaign = ? AND number = ?", keys)


def _entries(rows: Sequence[Any]) -> list[Entry]:
    with reviving("a journal entry"):
        return [Entry.model_validate({**document(format, body), "undone": undone}) for undone, format, body in rows]


async def by_interaction(database: Database, id: int, interaction: int) -> Entry | None:
    return next(iter(_entries(await database.read(f"{_SELECT} AND interaction = ?", id, interaction))), None)


async def between(database: Database, id: int, first: int, last: int) -> list[Entry]:
    return _entries(await database.read(f"{_SELECT} AND number BETWEEN ? AND ? ORDER BY number", id, first, last))


async def stories(database: Database, id: int, last: int) -> AsyncIterator[list[Entry]]:
    """All that stands, without its rolls or what it overwrote. A few at a time, so that nobody else waits for long."""
    for first in range(1, last + 1, _AT_A_TIME):
        rows = await database.read(
            "SELECT undone, format, json_remove(body, '$.before', '$.rolls') FROM journal "
            "WHERE campaign = ? AND number BETWEEN ? AND ? AND NOT undone ORDER BY number",
            id,
            first,
            min(last, first + _AT_A_TIME - 1),
        )
        yield await asyncio.to_thread(_entries, rows)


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
    return _entries(rows)[::-1]
