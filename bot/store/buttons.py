"""The rows of buttons whose targets are not in their custom ids."""

from typing import Any

from bot.store.database import Database, document
from rules.core import upgrades
from rules.core.model import Tagged

_FIND = "SELECT number FROM buttons WHERE campaign = ? AND reader = ? AND body = ?"
_FLOOR_NOTE = "button numbers above"
_ADD = f"""
    INSERT INTO buttons SELECT id, ?2, 1 + max(
        (SELECT coalesce(max(number), 0) FROM buttons WHERE campaign = ?1 AND reader = ?2),
        (SELECT coalesce(max(CAST(value AS INTEGER)), 0) FROM notes WHERE name = '{_FLOOR_NOTE}')
    ), ?4, ?3 FROM campaigns WHERE id = ?1 RETURNING number
"""


async def keep(database: Database, campaign: int, reader: int, target: Tagged) -> int:
    """The target's number among this reader's buttons; 0 if the campaign has been erased."""
    key = campaign, reader, target.model_dump_json()
    rows = await database.read(_FIND, *key) or await database.write(_ADD, *key, upgrades.current())
    return int(rows[0][0]) if rows else 0


async def find(database: Database, campaign: int, reader: int, number: int) -> Any:
    """The target as a JSON document, or None."""
    sql = "SELECT format, body FROM buttons WHERE campaign = ? AND reader = ? AND number = ?"
    rows = await database.read(sql, campaign, reader, number)
    return document(*rows[0]) if rows else None


async def number_from(database: Database, floor: int) -> None:
    """Give every later button a number above this."""
    await database.write("INSERT OR REPLACE INTO notes VALUES (?, ?)", _FLOOR_NOTE, str(floor))
