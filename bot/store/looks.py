"""When each player last looked, and how far the journal then went."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.store.database import Database


class LastLook(NamedTuple):
    entry: int
    at: datetime


async def last_look(database: Database, campaign: int, reader: int) -> LastLook | None:
    rows = await database.read("SELECT entry, at FROM looks WHERE campaign = ? AND reader = ?", campaign, reader)
    return next((LastLook(entry, datetime.fromtimestamp(at, UTC)) for entry, at in rows), None)


async def note_look(database: Database, campaign: int, reader: int, look: LastLook) -> None:
    """Unless the campaign has just been erased."""
    await database.write(
        "INSERT INTO looks SELECT id, ?, ?, ? FROM campaigns WHERE id = ? "
        "ON CONFLICT (campaign, reader) DO UPDATE SET entry = max(entry, excluded.entry), at = excluded.at",
        reader,
        look.entry,
        look.at.timestamp(),
        campaign,
    )
