"""The rows of public posts that Discord has not yet taken."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.database import Database, document
from rules.core import formats
from rules.core.model import Frozen


@dataclass(frozen=True)
class Queued:
    id: int
    campaign: int
    format: int
    body: str

    @property
    def document(self) -> Any:
        return document(self.format, self.body)


def queue(connection: sqlite3.Connection, campaign: int, channel: int, posts: Sequence[Frozen]) -> None:
    if posts:
        rows = [(campaign, channel, formats.current(), post.model_dump_json()) for post in posts]
        connection.executemany("INSERT INTO outbox (campaign, channel, format, body) VALUES (?, ?, ?, ?)", rows)


async def channels(database: Database) -> list[int]:
    return [channel for (channel,) in await database.read("SELECT DISTINCT channel FROM outbox")]


async def first(database: Database, channel: int) -> Queued | None:
    rows = await database.read(
        "SELECT id, campaign, format, body FROM outbox WHERE channel = ? ORDER BY id LIMIT 1", channel
    )
    return Queued(*rows[0]) if rows else None


async def mark_sent(database: Database, id: int) -> None:
    await database.write("DELETE FROM outbox WHERE id = ?", id)


async def park(database: Database, channel: int, parked: bool) -> bool:
    """Returns whether that changed anything."""
    sql = "UPDATE campaigns SET parked = ? WHERE channel = ? AND parked != ? RETURNING id"
    return bool(await database.write(sql, parked, channel, parked))


async def waiting(database: Database, channel: int) -> int:
    ((posts,),) = await database.read("SELECT count(*) FROM outbox WHERE channel = ?", channel)
    return int(posts)
