"""One process to a database."""

import sqlite3
from pathlib import Path

from bot.store import private
from bot.store.errors import Unusable, is_busy


class ProcessLock:
    """SQLite's own lock, on an empty file beside the database. It works on every system and dies with its process."""

    def __init__(self, database: Path) -> None:
        file = Path(f"{database.resolve()}-lock")
        try:
            private.create(file)
            self._connection = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise Unusable(f"Cannot lock {file}: {error}.") from None
        try:
            # With no journal it writes nothing, so it can be taken on a full disk.
            self._connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.close()
            if is_busy(error):
                raise Unusable(f"Another Wardroom is using the database {database}. Stop that one first.") from None
            raise Unusable(f"Cannot lock {file}: {error}.") from None

    def close(self) -> None:
        self._connection.close()
