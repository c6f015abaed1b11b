"""Starting and stopping, what is asked of Discord, and the log."""

import json
import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import discord
import pytest

from bot.cogs.general import roll
from bot.hosting.log_setup import RedactingFormatter
from rules.core.dice.roller import Secret
from tests.bot.helpers import logged_errors, refusal, rows, stored
from tests.bot.test_cli import MADE_UP_TOKEN, cli, own_folder  # noqa: F401 - a fixture


def syncs(server):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in server.env.http_requests)


async def test_commands_are_synced_only_when_ours_or_discords_have_changed(server, say, monkeypatch):
    await say("restart")
    assert syncs(server) == 1
    monkeypatch.setattr(roll, "description", "Throw the bones")
    await say("restart", "restart")
    assert syncs(server) == 2
    await server.bot.http.bulk_upsert_global_commands(server.bot.application_id, [])
    await say("restart", "restart")
    assert syncs(server) == 4


async def test_only_intent_is_the_unprivileged_one_for_servers(server):
    assert server.bot.intents == discord.Intents(guilds=True)


async def test_command_given_while_the_bot_stops_is_refused(server, say, campaign):
    before, server.bot.stopping = stored(server), True
    assert "being stopped" in refusal(await say("alice: /roll dice:d6"))
    assert stored(server) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGTERM")
def test_running_bot_keeps_out_a_second_allows_backup_and_check_and_stops_cleanly_on_sigterm(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", MADE_UP_TOKEN)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    command = [sys.executable, "-m", "tests.bot.hosted"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as bot:
        try:
            assert "in hand\n" in iter(bot.stdout.readline, ""), bot.stderr.read()
            assert "Another Wardroom is using" in cli("run").stderr
            assert cli("backup", "copy.db").exit_code == 0
            assert "sound, with 1 campaign" in cli("check").stdout
            bot.send_signal(signal.SIGTERM)
            said, logged = bot.communicate(timeout=60)
        finally:
            bot.kill()
    assert (bot.returncode, said) == (0, "answered\nWardroom has stopped.\n")
    assert logged.endswith("WARNING discord.http: A library quotes [hidden]\n")
    assert len(logged.splitlines()) == 1
    assert not (tmp_path / "run.db-wal").exists()
    assert rows("run.db", "SELECT body FROM journal") == rows("copy.db", "SELECT body FROM journal") != []


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: json.dumps({"kind": "secret", "secret": record["secret"]}),
        lambda record: json.dumps(record | {"secret": record["secret"][:-1]}),
        lambda record: json.dumps({"secret": record["secret"]}).encode()[:30] + b"\xff",
    ],
    ids=["fields missing", "cut short", "not text"],
)
async def test_log_of_a_damaged_dice_secret_holds_no_part_of_it(server, say, campaign, caplog, damage):
    secret, *_ = (await server.bot.service.load(1)).campaign.all(Secret)
    sql = "UPDATE records SET body = CAST(? AS TEXT) WHERE kind = 'secret'"
    await server.bot.service.database.write(sql, damage(secret.model_dump()))
    await say("restart", "alice: /ship list")
    pieces = [secret.secret[n : n + 8] for n in range(57)]
    assert any(piece in caplog.text for piece in pieces), "the error no longer quotes its input"
    (error,) = logged_errors(server)
    assert [piece for piece in pieces if piece in error] == []


@pytest.mark.parametrize("private", [MADE_UP_TOKEN, "ab12" * 16, "aW50ZXJhY3Rpb246MTIzOm1hZGUtdXA"])
def test_traceback_holds_no_token_or_secret(private):
    try:
        raise RuntimeError("failed") from OSError(f"cannot reach /webhooks/1/{private}/messages")
    except RuntimeError:
        record = logging.makeLogRecord({"msg": "A fault", "exc_info": sys.exc_info()})
    text = RedactingFormatter(token=MADE_UP_TOKEN).format(record)
    assert "OSError: cannot reach /webhooks/1/[hidden]/messages" in text
    assert private not in text
