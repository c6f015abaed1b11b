"""The database's files: who may read them, and what is checked before they are used."""

import os
import sqlite3
import stat
from datetime import date
from pathlib import Path

import pytest

from bot.hosting import backups
from bot.store import backup_files
from bot.store.database import Database
from bot.store.errors import Unusable

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


@pytest.fixture(autouse=True)
def open_umask():
    earlier = os.umask(0)
    yield
    os.umask(earlier)


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}


async def test_database_side_files_and_backups_are_for_their_owner_alone(tmp_path):
    database = await Database.open(path := tmp_path / "new" / "w.db")
    backup_files.keep_daily(path, date(2026, 1, 1))
    found = modes(tmp_path)
    await database.close()
    files = ("w.db", "w.db-wal", "w.db-shm", "w.db-lock", "daily-2026-01-01.db")
    assert found == dict.fromkeys(files, 0o600) | {"new": 0o700, "w.db-backups": 0o700}

    path.chmod(0o644)
    restored = await backups.restore(backup_files.folder_for(path) / "daily-2026-01-01.db", path)
    assert (modes(tmp_path)["w.db"], modes(tmp_path)[restored.replaced.name]) == (0o600, 0o600)


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o640, 0o640)])
async def test_database_that_everyone_could_read_is_closed_to_them(tmp_path, before, after):
    await (await Database.open(path := tmp_path / "w.db")).close()
    path.chmod(before)
    await (await Database.open(path)).close()
    assert modes(tmp_path)["w.db"] == after


@pytest.mark.parametrize("name", ["data/w.db", "data"])
async def test_read_only_file_or_folder_is_refused_at_the_start(tmp_path, monkeypatch, name):
    await (await Database.open(path := tmp_path / "data" / "w.db")).close()
    if os.getuid() == 0:  # who may write to anything
        monkeypatch.setattr(os, "access", lambda path, _: bool(Path(path).stat().st_mode & stat.S_IWUSR))
    (tmp_path / name).chmod(0o500)
    with pytest.raises(Unusable, match=f"may not write to .*{name}\\.$"):
        await Database.open(path)
    (tmp_path / name).chmod(0o700)


async def test_sqlite_before_3_35_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Unusable, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        await Database.open(tmp_path / "w.db")
