"""The rows of public posts that Discord has not yet taken."""

import hashlib
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.database import Database, document
from rules.core import upgrades
from rules.core.model import Frozen

SALT_NOTE = "nonce salt"
LONGEST_NONCE = 25


@dataclass(frozen=True)
class Queued:
    id: int
    campaign: int
    format: int
    body: str

    @property
    def document(self) -> Any:
        return document(self.format, self.body)

    def nonce(self, salt: str) -> str:
        """The body counts too, since a copy of a database has the same salt and goes on to use the same numbers."""
        return hashlib.sha256(f"{salt} {self.id} {self.body}".encode()).hexdigest()[:LONGEST_NONCE]


def queue(connection: sqlite3.Connection, campaign: int, channel: int, posts: Sequence[Frozen]) -> None:
    if posts:
        rows = [(campaign, channel, upgrades.current(), post.model_dump_json()) for post in posts]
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


async def nonce_salt(database: Database) -> str:
    """Post numbers repeat from one database to the next, and this does not."""
    if (salt := await database.note(SALT_NOTE)) is None:
        await database.write("INSERT OR IGNORE INTO notes VALUES (?, hex(randomblob(12)))", SALT_NOTE)
        return await nonce_salt(database)
    return salt


async def waiting(database: Database, channel: int) -> int:
    ((posts,),) = await database.read("SELECT count(*) FROM outbox WHERE channel = ?", channel)
    return int(posts)
