"""Where campaigns live: how many a server has, and moving one to another channel."""

import sqlite3

from bot.store.database import Database


async def open_elsewhere(database: Database, guild: int, channel: int) -> int:
    """How many campaigns that have not been closed are in the server's other channels."""
    ((count,),) = await database.read(
        "SELECT count(*) FROM campaigns JOIN records ON campaign = campaigns.id AND kind = 'charter' "
        "WHERE guild = ? AND channel != ? "
        "AND CASE WHEN json_valid(body) THEN json_extract(body, '$.closed') IS NOT 1 END",
        guild,
        channel,
    )
    return int(count)


async def guild_of(database: Database, id: int) -> int | None:
    rows = await database.read("SELECT guild FROM campaigns WHERE id = ?", id)
    return rows[0][0] if rows else None


async def move(database: Database, id: int, channel: int) -> None:
    """Its waiting posts go with it."""

    def write(connection: sqlite3.Connection) -> None:
        connection.execute("UPDATE campaigns SET channel = ? WHERE id = ?", (channel, id))
        connection.execute("UPDATE outbox SET channel = ? WHERE campaign = ?", (channel, id))
        connection.execute("DELETE FROM threads WHERE campaign = ?", (id,))

    await database.transact(write)
