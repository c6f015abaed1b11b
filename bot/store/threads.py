"""Which Discord thread each refereed battle is told in."""

from bot.store.database import Database


async def remember(database: Database, campaign: int, battle: int, thread: int) -> None:
    """Unless the campaign has been erased since its post was queued."""
    await database.write(
        "INSERT OR REPLACE INTO threads SELECT ?, id, ? FROM campaigns WHERE id = ?", thread, battle, campaign
    )


async def forget(database: Database, thread: int) -> None:
    await database.write("DELETE FROM threads WHERE thread = ?", thread)


async def thread_of(database: Database, campaign: int, battle: int) -> int | None:
    rows = await database.read("SELECT thread FROM threads WHERE campaign = ? AND battle = ?", campaign, battle)
    return rows[0][0] if rows else None


async def battle_in(database: Database, campaign: int, thread: int) -> int | None:
    rows = await database.read("SELECT battle FROM threads WHERE campaign = ? AND thread = ?", campaign, thread)
    return rows[0][0] if rows else None
