"""Copies of the database file: making one, keeping the last few days', and putting one in the file's place."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from bot.store import private
from bot.store.errors import Unusable

APPLICATION_ID = int.from_bytes(b"WARD", "big")
DAYS_KEPT = 7


def folder_for(database: Path) -> Path:
    return Path(f"{database}-backups")


def copy(database: Path, to: Path) -> None:
    """The database at one instant, even while it is written to. `to` appears whole or not at all."""
    if not database.is_file():
        raise Unusable(f"There is no database at {database}.")
    partial = Path(f"{to}.partial")
    try:
        to.parent.mkdir(private.FOLDER_MODE, parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        private.create(partial)
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(partial)) as target:
            if source.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise Unusable(f"{database} is not a Wardroom database.")
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(to)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Cannot copy {database} to {to}: {error}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def keep_daily(database: Path, day: date) -> None:
    """Make the day's backup if there is none. Old ones go only once it is there."""
    today = folder_for(database) / f"daily-{day}.db"
    if not today.exists():
        copy(database, today)
        others = sorted(set(today.parent.glob("daily-????-??-??.db")) - {today}, reverse=True)
        for old in (*others[DAYS_KEPT - 1 :], *today.parent.glob("daily-*.partial*")):
            old.unlink()


def put_in_place(new: Path, database: Path, aside: Path) -> bool:
    """Returns whether there was a file to set aside. That is done byte for byte, since it may be damaged."""
    had_one = database.exists()
    if had_one:
        aside.parent.mkdir(private.FOLDER_MODE, exist_ok=True)
        for suffix in ("", "-wal"):
            if (part := Path(f"{database}{suffix}")).exists():
                private.create(Path(f"{aside}{suffix}"))
                shutil.copyfile(part, f"{aside}{suffix}")
                with Path(f"{aside}{suffix}").open("r+b") as kept:
                    os.fsync(kept.fileno())
    # SQLite would replay the old file's log into the new one.
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    new.replace(database)
    return had_one
