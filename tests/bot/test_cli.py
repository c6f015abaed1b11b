"""The command line: `play`, `verify`, and `run` as far as its login."""

import base64
import json
import socket
from unittest import mock

import aiohttp
import discord
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import INVITE_PERMISSIONS
from tests.bot.helpers import CREATE, rows, wardroom

APPLICATION = 123456789012345678
MADE_UP_TOKEN = f"{base64.b64encode(str(APPLICATION).encode()).decode()}.made.up"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No `.env` or token of the developer's is read, and no connection can be made."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("WARDROOM_DATABASE", str(tmp_path / "run.db"))
    monkeypatch.setattr(socket, "getaddrinfo", mock.Mock(side_effect=AssertionError("a test looked up a host")))


def cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def play(tmp_path):
    def play(lines, *options):
        (tmp_path / "script.txt").write_text("\n".join(lines), encoding="utf-8")
        return cli("play", "script.txt", *options)

    return play


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_play_prints_a_readable_transcript_and_exits_0_despite_a_refusal(play):
    result = play([CREATE, "alice: /ship show ship:Hood"])
    assert result.exit_code == 0
    assert "Week 1 ends Sun 04 Jan 2026 20:00 UTC" in result.stdout
    assert "> alice: /ship show ship:Hood\n  to alice:\n    ⚠ There is no ship" in result.stdout


def test_play_exits_2_at_a_line_that_it_cannot_read_and_goes_no_further(play):
    result = play(["# a comment", "", "alice: /launch", CREATE])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("line 3: there is no command /launch")


def test_play_exits_1_if_the_bot_raised(play):
    with mock.patch("bot.cogs.campaign.campaign_status", side_effect=RuntimeError("a bug")):
        result = play([CREATE, "alice: /campaign status"])
    assert result.exit_code == 1
    assert "RuntimeError: a bug" in result.stderr


def test_play_exits_2_with_one_line_for_a_script_or_database_that_it_cannot_use(play, tmp_path):
    for result in (cli("play", "missing.txt"), play([CREATE], "--db", "script.txt"), play([], "--out", "script.txt")):
        assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert (tmp_path / "script.txt").is_file()


def test_database_that_cannot_be_opened_gives_one_line_and_no_traceback_from_any_thread(tmp_path):
    result = wardroom("play", "--db", tmp_path, typed="")
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_json_has_one_object_for_each_line_and_attachments_are_saved(play, tmp_path):
    lines = ["# a comment", CREATE, "alice: /ship design design:Destroyer", "wait 1h", "alice: /campaign status"]
    created, design, waited, status = objects(play(lines, "--json", "--out", "out"))
    assert (created["line"], [message["to"] for message in created["messages"]]) == (2, ["umpire", "everyone"])
    assert waited == {"line": 4, "messages": []}
    assert status["messages"] == [
        {"to": "alice", "text": mock.ANY, "content": "", "buttons": ["To do"], "menus": [], "files": []}
    ]
    assert (tmp_path / design["messages"][0]["files"][0]) == tmp_path / "out" / "3-sheet.png"
    assert (tmp_path / "out" / "3-sheet.png").read_bytes().startswith(b"\x89PNG")


def test_seed_fixes_the_secrets_and_names(play):
    lines = [f"{CREATE} scenario:neutral-zone", "alice: /roll dice:10d6"]
    first, again, other = (play(lines, "--seed", seed).stdout for seed in (0, 0, 1))
    assert first == again != other


def test_kept_database_continues_with_its_players_and_its_clock(play):
    play([CREATE, "alice: /campaign join side:Gorn", "alice: /roll dice:d6", "wait 3d 19h 59m"], "--db", "kept.db")
    lines = ["alice: /ship commission design:Scout name:Gnat", "wait 1m", "umpire: /umpire turn pause"]
    built, waited, paused = objects(play(lines, "--db", "kept.db", "--json"))
    assert "**Gnat** is commissioned for Gorn" in built["messages"][1]["text"]
    assert "Gazette: week 1" in waited["messages"][0]["text"]
    assert "paused" in paused["messages"][1]["text"]


def test_script_saved_on_windows_runs_with_files_relative_to_itself(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "ours.toml").write_text('[[design]]\nname = "Gnat"\nmass = 2\nthrust = 8\nsystems = ["C"]')
    (tmp_path / "club" / "script.txt").write_bytes(
        f"{CREATE}\r\numpire: /ship import file:ours.toml\r\n".encode("utf-16")
    )
    assert "imports 1 design" in cli("play", "club/script.txt").stdout


def test_play_without_a_script_reads_its_input():
    result = wardroom("play", typed=f"{CREATE}\nalice: /roll dice:d6\n")
    assert result.returncode == 0
    assert "🎲 alice rolls 1d6" in result.stdout


def test_verify_counts_rolls_under_an_unrevealed_secret_as_pending(play):
    play([CREATE, "bob: /roll dice:3d6", "wait 4d", "bob: /roll dice:2d6", "bob: /campaign export"], "--out", ".")
    result = cli("verify", "5-neutral-zone-export.json")
    assert result.exit_code == 0
    assert "3 rolls checked, 2 pending" in result.stdout


@pytest.mark.parametrize("content", [None, b"", b"{}", b"\x00\xff\x00", b"\x1f\x8bnot compressed"])
def test_verify_says_in_one_line_that_a_file_is_no_export(tmp_path, content):
    if content is not None:
        (tmp_path / "file.json").write_bytes(content)
    result = cli("verify", "file.json")
    assert result.exit_code != 0
    assert "file.json" in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.fixture
def login():
    """Stands in for the first request that the bot would make of Discord."""
    with (
        mock.patch("discord.http.HTTPClient.static_login", side_effect=discord.LoginFailure("Improper token")) as login,
        mock.patch("bot.cli.log_to_stderr"),
    ):
        yield login


def one_line(result):
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


def test_run_without_a_token_says_where_to_put_one(login, tmp_path):
    assert ".env" in one_line(cli("run"))
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\n")
    assert "DISCORD_TOKEN is not set" in one_line(cli("run"))
    login.assert_not_called()


@pytest.mark.parametrize("token", ["your-token-here", str(APPLICATION), f"{'a' * 21}.b.c", f"{'a' * 24}.b.c", "é.é.é"])
def test_run_with_a_malformed_token_says_so_and_does_not_repeat_it(login, monkeypatch, token):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    result = cli("run")
    assert "not a bot token" in one_line(result)
    assert token not in result.output
    login.assert_not_called()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_run_prints_the_invite_and_database_and_one_line_if_the_token_is_refused(login, tmp_path, encoding):
    (tmp_path / ".env").write_bytes(f'# José’s bot\r\nDISCORD_TOKEN="{MADE_UP_TOKEN}"\r\n'.encode(encoding))
    result = cli("run")
    assert "Discord refused DISCORD_TOKEN" in one_line(result)
    assert f"client_id={APPLICATION}" in result.stdout
    assert f"&permissions={INVITE_PERMISSIONS.value}\n" in result.stdout
    assert str(tmp_path / "run.db") in result.stdout
    assert MADE_UP_TOKEN not in result.output
    login.assert_called_once_with(MADE_UP_TOKEN)


def test_run_with_settings_in_a_code_page_names_the_line(login, tmp_path):
    (tmp_path / ".env").write_bytes(f"DISCORD_TOKEN={MADE_UP_TOKEN}\r\n# José’s bot\r\n".encode("cp1252"))
    result = cli("run")
    assert (result.exit_code, MADE_UP_TOKEN in result.output) == (2, False)
    assert all(words in result.stderr.lower() for words in (".env", "line 2", "utf-8"))
    login.assert_not_called()


def test_run_without_a_network_says_so_in_one_line(login, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", MADE_UP_TOKEN)
    login.side_effect = aiohttp.ClientConnectionError("no route\nto host")
    assert one_line(cli("run")) == "Cannot reach Discord: no route to host"


def test_run_with_another_programs_database_stops_before_logging_in(login, monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", MADE_UP_TOKEN)
    rows(tmp_path / "run.db", "CREATE TABLE recipes (name)")
    assert "another program" in one_line(cli("run"))
    login.assert_not_called()
