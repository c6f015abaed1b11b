"""One connection, its transactions, and the migrations that bring a file up to date."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store import backup_files, private
from bot.store.backup_files import APPLICATION_ID
from bot.store.errors import Unusable
from bot.store.lock import ProcessLock
from rules.core import upgrades

T = TypeVar("T")
OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""


def migrations() -> list[str]:
    scripts = sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def document(format: int, body: str) -> Any:
    """A stored body, in today's format."""
    return upgrades.upgraded(json.loads(body), format)


def _whole(connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
    connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    with connection:
        return work(connection)


class Database:
    """Callers take turns, in the order in which they came."""

    def __init__(self, connection: aiosqlite.Connection, claim: ProcessLock) -> None:
        self._connection = connection
        self._claim = claim
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """For this process alone, until it is closed."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise Unusable(
                f"Wardroom needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}. "
                "Use a newer Python or system."
            )
        try:
            private.prepare_database(path)
            # When aiosqlite fails to connect, its thread can outlive the event loop and print a traceback.
            sqlite3.connect(path).close()
            claim = ProcessLock(path)
            database = cls(await aiosqlite.connect(path, isolation_level=None), claim)
        except (OSError, sqlite3.Error) as error:
            raise Unusable(f"Cannot open the database {path}: {error}.") from None
        try:
            await database._prepare(path)
        except (Unusable, sqlite3.Error) as error:
            await database.close()
            raise Unusable(f"Cannot use the database {path}: {str(error).rstrip('.')}.") from None
        except BaseException:
            await database.close()  # or its thread would keep the process from ending
            raise
        return database

    async def _prepare(self, path: Path) -> None:
        ((version,),), ((owner,),) = await self.read("PRAGMA user_version"), await self.read("PRAGMA application_id")
        if owner != APPLICATION_ID and await self.read("SELECT 1 FROM sqlite_schema LIMIT 1"):
            raise Unusable("it belongs to another program")
        scripts = migrations()
        format = await self._newest_format() if 0 < version <= len(scripts) else upgrades.current()
        if version > len(scripts) or format > upgrades.current():
            raise Unusable("it was written by a newer Wardroom")
        if version and (version, format) != (len(scripts), upgrades.current()):
            backup = backup_files.folder_for(path) / f"before-upgrade-from-{version}.{format}.db"
            await asyncio.to_thread(backup_files.copy, path, backup)
        # Without secure_delete, most builds of SQLite leave an erased campaign readable in the file's free pages.
        await self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        for number, script in enumerate(scripts[version:], version + 1):
            await self._connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID}; "
                f"PRAGMA user_version = {number}; COMMIT;"
            )

    async def _newest_format(self) -> int:
        """The journal may be long, and its last row is the last that was written."""
        ((format,),) = await self.read(
            "SELECT max(format) FROM (SELECT format FROM records UNION ALL SELECT format FROM outbox "
            "UNION ALL SELECT format FROM journal WHERE rowid = (SELECT max(rowid) FROM journal))"
        )
        return int(format or upgrades.current())

    async def read(self, sql: str, *parameters: object) -> Sequence[Any]:
        async with self._lock:
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def write(self, sql: str, *parameters: object) -> Sequence[Any]:
        """One statement, which is its own transaction."""
        return await self.read(sql, *parameters)

    async def transact(self, work: Callable[[sqlite3.Connection], T], writes: bool = True) -> T:
        """Do all of the work or none, in one trip to the connection's thread. A trip costs more than a statement."""
        async with self._lock:
            # aiosqlite has no public way to run a function there.
            result: T = await self._connection._execute(_whole, self._connection._conn, work, writes)  # type: ignore[no-untyped-call]
            return result

    async def note(self, name: str) -> str | None:
        rows = await self.read("SELECT value FROM notes WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    async def set_note(self, name: str, value: str) -> None:
        await self.write("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)

    async def close(self) -> None:
        async with self._lock:
            try:
                await self._connection.close()
            finally:
                self._claim.close()
