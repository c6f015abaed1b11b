"""The SQLite file: migrating it, and refusing one that is not ours to use."""

import shutil
from pathlib import Path

import pytest

from bot.store import database
from bot.store.backup_files import folder_for
from bot.store.database import Database
from bot.store.errors import Unusable
from rules.core import upgrades
from tests.bot.helpers import private, rows

OLD_FILE = Path(__file__).parents[2] / "fixtures" / "format-1" / "wardroom.db"


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "new folder" / "wardroom.db"
    opened = await Database.open(path)
    await opened.set_note("greeting", "hello")
    await opened.close()
    return path


def with_migration(monkeypatch, script):
    scripts = [*database.migrations(), script]
    monkeypatch.setattr(database, "migrations", lambda: scripts)
    return len(scripts)


async def test_file_is_durable_and_enforces_its_keys(path):
    opened = await Database.open(path)
    settings = [await opened.read(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")]
    await opened.close()
    assert settings == [[("wal",)], [(2,)], [(1,)]]


async def test_new_migration_runs_once_and_keeps_what_was_there(path, monkeypatch):
    version = with_migration(monkeypatch, "UPDATE notes SET value = value || '!'")
    for _ in range(2):
        await (await Database.open(path)).close()
    assert rows(path, "SELECT value FROM notes") == [("hello!",)]
    assert rows(path, "PRAGMA user_version") == [(version,)]


async def test_migration_that_fails_halfway_changes_nothing(path, monkeypatch):
    version = with_migration(monkeypatch, "DELETE FROM notes; SELECT nonsense FROM nowhere")
    with pytest.raises(Unusable, match="nowhere"):
        await Database.open(path)
    assert rows(path, "SELECT value FROM notes") == [("hello",)]
    assert rows(path, "PRAGMA user_version") == [(version - 1,)]


async def assert_refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(Unusable, match=cause):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_file_from_a_newer_release_is_refused_untouched(path):
    rows(path, "PRAGMA user_version = 999")
    await assert_refused_untouched(path, "newer Wardroom")


async def test_another_programs_database_is_refused_untouched(tmp_path):
    rows(tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    await assert_refused_untouched(tmp_path / "recipes.db", "another program")


async def test_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Admiral,\n" * 100)
    await assert_refused_untouched(tmp_path / "letter.txt", "not a database")


async def test_folder_is_refused(tmp_path):
    with pytest.raises(Unusable, match="Cannot open"):
        await Database.open(tmp_path)


async def test_records_and_journal_of_an_older_format_are_upgraded_as_they_are_read(say, campaign, monkeypatch):
    def upgrade(document):
        return {**document, "name": "Rodney"} if document.get("name") == "Hood" else document

    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, upgrade])
    await say("restart")
    assert "**Rodney** is commissioned" in private(await say("alice: /campaign log ship:Rodney"))


@pytest.mark.parametrize("table", ["records", "journal", "outbox"])
async def test_file_with_rows_of_a_newer_format_is_refused_untouched(tmp_path, table):
    path = Path(shutil.copy(OLD_FILE, tmp_path))
    rows(path, f"UPDATE {table} SET format = 999 WHERE rowid = (SELECT max(rowid) FROM {table})")
    await assert_refused_untouched(path, "newer Wardroom")


async def test_migration_makes_a_backup_first_and_no_other_opening_does(path, monkeypatch):
    await (await Database.open(path)).close()
    assert not folder_for(path).exists()
    version = with_migration(monkeypatch, "DELETE FROM notes")
    await (await Database.open(path)).close()
    (backup,) = folder_for(path).iterdir()
    assert (rows(backup, "SELECT value FROM notes"), rows(path, "SELECT value FROM notes")) == ([("hello",)], [])
    assert rows(backup, "PRAGMA user_version") == [(version - 1,)]


async def test_migration_does_not_run_without_its_backup(path, monkeypatch):
    with_migration(monkeypatch, "DELETE FROM notes")
    folder_for(path).write_text("A file is in the folder's way.")
    await assert_refused_untouched(path, "Cannot copy")


async def test_new_record_format_makes_a_backup_first(server, say, campaign, monkeypatch):
    was = upgrades.current()
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, lambda document: document])
    await say("restart", "alice: /roll dice:d6", "restart")
    (backup,) = folder_for(server.path).iterdir()
    assert rows(backup, "SELECT DISTINCT format FROM journal") == [(was,)]


async def test_file_in_use_is_refused_by_any_name_until_it_is_closed(path, monkeypatch):
    first = await Database.open(path)
    monkeypatch.chdir(path.parent)
    with pytest.raises(Unusable, match="Another Wardroom is using"):
        await Database.open(Path(path.name))
    await first.close()
    await (await Database.open(path)).close()
