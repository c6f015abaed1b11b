"""Counting only the journal's entries that have some tags, so that no gap in their numbers tells of the rest."""

from collections.abc import Sequence

from bot.store.database import Database


def _tagged(tags: Sequence[str]) -> str:
    return " OR ".join("instr(tags, ?)" for _ in tags)


async def count_to(database: Database, id: int, number: int, tags: Sequence[str]) -> int:
    """How many there are up to this entry, with it."""
    sql = f"SELECT count(*) FROM journal WHERE campaign = ? AND number <= ? AND ({_tagged(tags)})"
    return int((await database.read(sql, id, number, *(f" {tag} " for tag in tags)))[0][0])


async def nth(database: Database, id: int, n: int, tags: Sequence[str]) -> int | None:
    """The journal's own number for the nth of them, from 1."""
    sql = f"SELECT number FROM journal WHERE campaign = ? AND ({_tagged(tags)}) ORDER BY number LIMIT 1 OFFSET ?"
    rows = await database.read(sql, id, *(f" {tag} " for tag in tags), n - 1) if n > 0 else []
    return int(rows[0][0]) if rows else None
