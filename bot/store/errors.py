"""What can be wrong with the database file, in words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_PASSING = {
    sqlite3.SQLITE_FULL: "the host's disk is full",
    sqlite3.SQLITE_BUSY: "another program on the host has locked the database",
    sqlite3.SQLITE_READONLY: "the database on the host has become read-only",
    sqlite3.SQLITE_IOERR: "the host's disk is full or failing",
}
_PRIMARY_CODE = 0xFF


class Unusable(Exception):
    """The file cannot serve as Wardroom's database. The text says why."""


class Damaged(Exception):
    """A stored row is not what Wardroom wrote."""


@contextmanager
def loading(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError) as error:
        raise Damaged(f"{what} is damaged: {error}") from None


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & _PRIMARY_CODE


def storage_fault(error: BaseException) -> str | None:
    """The cause, if it lies with the host's machine and with no one campaign, so that a later try may work."""
    return _PASSING.get(_code(error))


def is_busy(error: BaseException) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_corrupt(error: BaseException) -> bool:
    return isinstance(error, Damaged) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_in_doubt(error: BaseException) -> bool:
    """A commit that the disk failed to confirm may have been written all the same."""
    return _code(error) == sqlite3.SQLITE_IOERR
