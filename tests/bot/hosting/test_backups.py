"""Backing up, checking and restoring a database."""

import asyncio
import os
import shutil
from datetime import date
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.client import Wardroom
from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from bot.store import backup_files
from bot.store.errors import Unusable
from rules.core.dice.roller import Secret
from tests.bot.helpers import posts_tried, private, public, rows

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture(autouse=True)
def own_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARDROOM_DATABASE", str(tmp_path / "wardroom.db"))


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FORMAT_1 / "wardroom.db", tmp_path))


def cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


async def beside(*arguments):
    return await asyncio.to_thread(cli, *arguments)


async def test_backup_is_restored_paused_with_new_secrets_and_plays_on(server, say, decision, tmp_path):
    assert (await beside("backup", "monday.db")).exit_code == 0
    backed_up = (tmp_path / "monday.db").read_bytes()
    old = (await server.bot.service.load(1)).campaign.all(Secret)
    await say("alice: /ship rename ship:Hood name:Rodney")
    assert "Another Wardroom" in (await beside("restore", "monday.db")).stderr
    used = {request.json["nonce"] for request in posts_tried(server)}
    await server._stop()

    assert "1 campaign paused" in (await beside("restore", "monday.db")).stdout
    sent = await say("restart")
    assert "restored Neutral Zone from a backup" in public(sent)
    assert posts_tried(server)[-1].json["nonce"] not in used
    secrets = (await server.bot.service.load(1)).campaign.all(Secret)
    live = [secret for secret in secrets if not secret.revealed and not secret.retired]
    assert (
        {secret.label for secret in live} == {secret.label for secret in old} == {"the campaign", "Week 1", "Skirmish"}
    )
    assert len({secret.secret for secret in secrets}) == 6
    assert all(secret.commitment in public(sent) for secret in live)
    assert await say("wait 5d") == []
    assert "Hood" in private(await say("alice: /ship list"))
    assert "Hull 13/16" in public(await say("umpire: /umpire turn resume", 'alice: click "Pass"'))
    assert (await beside("check")).exit_code == 0

    (replaced,) = backup_files.folder_for(server.path).iterdir()
    assert rows(replaced, "SELECT count(*) FROM records WHERE kind = 'ship' AND body LIKE '%Rodney%'") == [(1,)]
    assert (tmp_path / "monday.db").read_bytes() == backed_up


async def test_bot_backs_up_each_day_and_keeps_seven(server, say, campaign):
    await server._stop()
    server.bot = Wardroom(server.path)
    await server.env.restart_bot(server.bot)
    await say("wait 8d")
    kept = sorted(backup_files.folder_for(server.path).iterdir())
    assert [file.name for file in kept] == [f"daily-2026-01-0{day}.db" for day in range(3, 10)]
    weeks = [rows(file, "SELECT json_extract(body, '$.week') FROM records WHERE kind = 'charter'") for file in kept]
    assert weeks == [[(1,)]] * 2 + [[(2,)]] * 5
    assert os.name == "nt" or kept[0].stat().st_mode & 0o777 == 0o600


def test_backup_that_fails_costs_no_older_one(path):
    for day in range(1, 8):
        backup_files.keep_daily(path, date(2026, 1, day))
    before = set(backup_files.folder_for(path).iterdir())
    path.write_text("Not a database any more.\n" * 50)
    with pytest.raises(Unusable):
        backup_files.keep_daily(path, date(2026, 1, 8))
    assert set(backup_files.folder_for(path).iterdir()) == before


def test_backup_overwrites_nothing_and_makes_no_database(path, tmp_path):
    assert "already exists" in cli("backup", path).stderr
    for command in (["backup", "copy.db"], ["check"]):
        result = cli(*command, "--db", "missing.db")
        assert (result.exit_code, result.stderr) == (1, "There is no database at missing.db.\n")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["wardroom.db", "refereed.db", "cruisers.db"])
def test_check_passes_an_old_file_and_leaves_it_as_it_was(tmp_path, name):
    shutil.copy(FORMAT_1 / name, tmp_path)
    assert "is sound, with 1 campaign" in cli("check", "--db", name).stdout
    assert (tmp_path / name).read_bytes() == (FORMAT_1 / name).read_bytes()


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("DELETE FROM records WHERE kind = 'side'", "belongs to no side"),
        ("DELETE FROM journal WHERE number = 3", "journal has a gap"),
        ("UPDATE campaigns SET wake_at = NULL", "would never be met"),
        ("UPDATE records SET body = json_set(body, '$.counts', json('[[\"x\", 1]]')) WHERE kind = 'secret'", "rolls"),
        ("UPDATE records SET body = json_remove(body, '$.label') WHERE kind = 'secret'", "cannot be read"),
        ("DELETE FROM campaigns", "belong to no campaign"),
        ("UPDATE records SET format = 999", "newer Wardroom"),
    ],
)
def test_check_names_the_fault(path, sql, fault):
    rows(path, sql)
    result = cli("check")
    assert result.exit_code == 1
    assert fault in result.output
    assert "input_value={" not in result.output


def tear(path):
    ((page,),) = rows(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'journal_finals'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def test_torn_file_fails_the_check_and_is_not_restored_but_can_be_replaced(path):
    cli("backup", "good.db")
    tear(path)
    assert "The file is damaged" in cli("check").stdout
    assert "is damaged" in cli("restore", path, "--db", "other.db").stderr
    assert not Path("other.db").exists()
    assert [cli("restore", "good.db").exit_code, cli("check").exit_code] == [0, 0]


async def test_unreadable_campaign_in_a_backup_costs_no_other(path):
    async with SimServer.open(path) as server:
        server.channel = server.guild.create_text_channel("second")
        await perform(server, "umpire: /campaign create name:Second", path.parent)
    rows(path, "UPDATE records SET body = 'damaged' WHERE campaign = 1")
    result = await beside("restore", path, "--db", "new/wardroom.db")
    assert (result.exit_code, "1 campaign paused" in result.stdout) == (1, True)
    assert "Campaign 1 cannot be read" in result.stderr
