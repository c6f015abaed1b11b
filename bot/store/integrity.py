"""The questions that checking and restoring a database ask of it."""

import sqlite3
from datetime import datetime

from bot.store import buttons
from bot.store.database import Database


async def damage(database: Database) -> list[str]:
    """What SQLite itself finds wrong."""
    try:
        pages = [text for (text,) in await database.read("PRAGMA integrity_check") if text != "ok"]
        orphans = {table for table, *_ in await database.read("PRAGMA foreign_key_check")}
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return [*pages, *(f"rows of {table} belong to no campaign" for table in sorted(orphans))]


async def campaign_ids(database: Database) -> list[int]:
    return [id for (id,) in await database.read("SELECT id FROM campaigns ORDER BY id")]


async def has_wake_time(database: Database, id: int) -> bool:
    return bool(await database.read("SELECT 1 FROM campaigns WHERE id = ? AND wake_at IS NOT NULL", id))


async def skip_used_numbers(database: Database, now: datetime) -> None:
    """Posts and buttons made since a backup had numbers that it has not counted.

    Discord would drop a new post whose nonce it had just seen, and an old button would stand for a new target.
    """
    unused = int(now.timestamp() * 1000)
    await database.write("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'outbox'", unused)
    await buttons.number_from(database, unused)
