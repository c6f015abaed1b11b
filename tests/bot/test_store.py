"""The SQLite file: migrating it, and refusing one that is not ours to use."""

import pytest

from bot.store import database
from bot.store.database import Database, Unusable
from rules.core import formats
from tests.bot.helpers import private, refusal, rows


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

    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, upgrade])
    await say("restart")
    assert "**Rodney** is commissioned" in private(await say("alice: /campaign log ship:Rodney"))


async def test_records_of_a_newer_format_are_refused(club, say, campaign):
    rows(club.path, "UPDATE records SET format = 999")
    assert "newer Wardroom" in refusal(await say("restart", "alice: /ship list"))
