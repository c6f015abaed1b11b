"""The database holds all that is sealed, so its files are for their owner alone."""

import os
import stat
from contextlib import suppress
from pathlib import Path

FILE_MODE = 0o600
FOLDER_MODE = 0o700


def create(file: Path) -> None:
    """A file that is there is not opened, since closing it would drop this process's locks on it."""
    try:
        file.touch(FILE_MODE, exist_ok=False)
    except FileExistsError:
        protect(file)


def protect(file: Path) -> None:
    """Close a file that everyone may read. One that the host has shared with a group alone is left so."""
    with suppress(OSError):
        if file.is_file() and file.stat().st_mode & stat.S_IRWXO:
            file.chmod(FILE_MODE)


def prepare_database(path: Path) -> None:
    """SQLite gives new side files the database's mode. It would open a read-only file, and fail at the first write."""
    path = path.resolve()
    path.parent.mkdir(FOLDER_MODE, parents=True, exist_ok=True)
    create(path)
    for part in (path, Path(f"{path}-wal"), Path(f"{path}-shm"), path.parent):
        protect(part)
        if part.exists() and not os.access(part, os.W_OK):
            raise PermissionError(f"this user may not write to {part}")
