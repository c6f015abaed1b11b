"""What a database holds, in a form that two runs of the workload can be compared by."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass


@dataclass(frozen=True)
class Snapshot:
    journal: list
    records: dict
    wake_at: list
    posts_queued: int
    """Ever."""


def rows(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def snapshot(path):
    return Snapshot(
        journal=rows(path, "SELECT number, undone, tags, overwritten, body FROM journal ORDER BY number"),
        records={(kind, id): body for kind, id, body in rows(path, "SELECT kind, id, body FROM records")},
        wake_at=rows(path, "SELECT wake_at FROM campaigns"),
        posts_queued=rows(path, "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'outbox'")[0][0],
    )
