"""The journal's last entry when each player last looked."""

from bot.store.database import Database


async def last_look(database: Database, campaign: int, reader: int) -> int | None:
    rows = await database.read("SELECT entry FROM looks WHERE campaign = ? AND reader = ?", campaign, reader)
    return rows[0][0] if rows else None


async def note_look(database: Database, campaign: int, reader: int, entry: int) -> None:
    """Unless the campaign has just been erased."""
    await database.write(
        "INSERT INTO looks SELECT id, ?, ? FROM campaigns WHERE id = ? "
        "ON CONFLICT DO UPDATE SET entry = max(entry, excluded.entry)",
        reader,
        entry,
        campaign,
    )
