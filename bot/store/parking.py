"""Campaigns whose deadlines are held, because Discord is out of reach or their posts are unsent.

A campaign's `parked` is 0, or the Unix time since which it has been held.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.store.database import Database

_HAS_POSTS = "EXISTS (SELECT 1 FROM outbox WHERE outbox.channel = campaigns.channel AND campaign = campaigns.id)"
_AMONG = "id IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Parked:
    campaign: int
    guild: int
    since: datetime


async def running(database: Database) -> list[tuple[int, int]]:
    """The id and server of each campaign whose deadlines run."""
    return list(await database.read("SELECT id, guild FROM campaigns WHERE wake_at IS NOT NULL AND NOT parked"))


async def with_posts(database: Database) -> list[int]:
    return [id for (id,) in await database.read(f"SELECT id FROM campaigns WHERE NOT parked AND {_HAS_POSTS}")]


async def has_posts(database: Database, id: int) -> bool:
    return bool(await database.read(f"SELECT 1 FROM campaigns WHERE id = ? AND {_HAS_POSTS}", id))


async def park(database: Database, ids: Collection[int], since: datetime) -> None:
    """One that has been held for longer keeps its time."""
    if ids:
        at = int(since.timestamp())
        sql = f"UPDATE campaigns SET parked = ? WHERE (NOT parked OR parked > ?) AND {_AMONG}"
        await database.write(sql, at, at, json.dumps(list(ids)))


async def without_posts(database: Database) -> list[Parked]:
    """The parked campaigns that have nothing left to send."""
    rows = await database.read(f"SELECT id, guild, parked FROM campaigns WHERE parked AND NOT {_HAS_POSTS}")
    return [Parked(id, guild, datetime.fromtimestamp(since, UTC)) for id, guild, since in rows]


async def unpark(database: Database, ids: Collection[int]) -> None:
    if ids:
        await database.write(f"UPDATE campaigns SET parked = 0 WHERE {_AMONG}", json.dumps(list(ids)))
