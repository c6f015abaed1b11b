"""Campaigns' rows: where each lives, its records, and committing a command."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from bot.services.workers import off_loop
from bot.store import journal, outbox
from bot.store.database import Database, document
from bot.store.errors import loading
from rules.core import upgrades
from rules.core.journal import Entry
from rules.core.model import Frozen, Record, load_tagged
from rules.core.state import Campaign


@dataclass(frozen=True)
class CampaignChannel:
    guild: int
    channel: int


@dataclass(frozen=True)
class Loaded:
    id: int
    home: CampaignChannel
    campaign: Campaign
    last_entry: int
    last_interaction: int = 0
    """The highest in its journal. Discord's ids rise, so a new one is nearly always known to be new."""


@dataclass
class Change:
    """All that one command leaves behind. Making one serialises it, so that the database is not kept waiting."""

    entries: Sequence[Entry]
    interaction: int | None
    written: Sequence[Record]
    dropped: Sequence[tuple[str, int]]
    undone: Sequence[int]
    wake_at: datetime | None
    posts: Sequence[Frozen]
    erases: bool = False
    journaled: bool = True
    history: Sequence[Entry] = ()
    """An import's earlier entries, which need never all be in memory."""
    record_rows: list[tuple[str, int, int, str]] = field(init=False)
    journal_rows: list[journal.Row] = field(init=False)

    def __post_init__(self) -> None:
        self.record_rows = [(each.kind, each.id, upgrades.current(), each.model_dump_json()) for each in self.written]
        entries = chain(self.history, self.entries) if self.journaled else ()
        self.journal_rows = [journal.row_of(entry) for entry in entries]


async def in_channel(database: Database, channel: int) -> int | None:
    """The newest. An older one there has been closed."""
    ((id,),) = await database.read("SELECT max(id) FROM campaigns WHERE channel = ?", channel)
    return None if id is None else int(id)


async def ended_in(database: Database, channel: int) -> list[int]:
    """The newest first."""
    rows = await database.read(
        "SELECT campaigns.id FROM campaigns JOIN records ON campaign = campaigns.id AND kind = 'charter' "
        "WHERE channel = ? AND CASE WHEN json_valid(body) THEN json_extract(body, '$.closed') END ORDER BY 1 DESC",
        channel,
    )
    return [id for (id,) in rows]


async def in_guild(database: Database, guild: int) -> list[int]:
    rows = await database.read("SELECT max(id) FROM campaigns WHERE guild = ? GROUP BY channel ORDER BY 1", guild)
    return [id for (id,) in rows]


async def load(database: Database, id: int) -> Loaded | None:
    head, rows = await database.transact(lambda connection: _read(connection, id), writes=False)
    if head is None:
        return None
    guild, channel, last_entry, last_interaction = head
    with loading(f"a record of campaign {id}"):
        campaign = await off_loop(Campaign.of, (load_tagged(Record, document(*row)) for row in rows))
    return Loaded(id, CampaignChannel(guild, channel), campaign, last_entry, last_interaction or 0)


def _read(connection: sqlite3.Connection, id: int) -> tuple[Any, list[Any]]:
    head = connection.execute(
        "SELECT guild, channel, (SELECT max(number) FROM journal WHERE campaign = :id), "
        "(SELECT max(interaction) FROM journal WHERE campaign = :id AND interaction IS NOT NULL) "
        "FROM campaigns WHERE id = :id",
        {"id": id},
    ).fetchone()
    return head, connection.execute("SELECT format, body FROM records WHERE campaign = ?", (id,)).fetchall()


async def commit(
    database: Database, id: int | None, home: CampaignChannel, change: Change, earlier: Sequence[Change] = ()
) -> int:
    """Store a change whole or not at all. With no id, as a new campaign, after its `earlier` seasons. Gives the id."""

    def write(connection: sqlite3.Connection) -> int:
        for season in earlier:
            _write(connection, None, home, season)
        return _write(connection, id, home, change)

    return await database.transact(write)


def _write(connection: sqlite3.Connection, id: int | None, home: CampaignChannel, change: Change) -> int:
    if id is None:
        sql = "INSERT INTO campaigns (guild, channel) VALUES (?, ?) RETURNING id"
        ((id,),) = connection.execute(sql, (home.guild, home.channel))
    connection.execute(
        "UPDATE campaigns SET wake_at = :at WHERE id = :id AND wake_at IS NOT :at",
        {"id": id, "at": change.wake_at.timestamp() if change.wake_at else None},
    )
    _write_records(connection, id, change)
    journal.append(connection, id, change.journal_rows, change.interaction, change.undone)
    outbox.queue(connection, id, home.channel, change.posts)
    if change.erases:
        connection.execute("DELETE FROM campaigns WHERE id = ?", (id,))
    return id


def _write_records(connection: sqlite3.Connection, id: int, change: Change) -> None:
    if change.written:
        connection.executemany(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (campaign, kind, id) DO UPDATE SET format = excluded.format, body = excluded.body",
            [(id, *row) for row in change.record_rows],
        )
    if change.dropped:
        keys = [(id, *key) for key in change.dropped]
        connection.executemany("DELETE FROM records WHERE campaign = ? AND kind = ? AND id = ?", keys)


async def next_to_wake(database: Database) -> tuple[int, datetime] | None:
    rows = await database.read(
        "SELECT id, wake_at FROM campaigns WHERE wake_at IS NOT NULL AND NOT parked ORDER BY wake_at LIMIT 1"
    )
    return (rows[0][0], datetime.fromtimestamp(rows[0][1], UTC)) if rows else None


async def set_wake(database: Database, id: int, at: datetime | None) -> None:
    await database.write("UPDATE campaigns SET wake_at = ? WHERE id = ?", at.timestamp() if at else None, id)
