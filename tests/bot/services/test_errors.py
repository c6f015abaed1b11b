"""Faults from outside: each is told by its cause, and costs nothing."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from simcord.backend.serializers import guild_create_payload

from tests.bot.helpers import POSTS, elsewhere, logged_errors, private, public, refusal, rows, stored

RENAME = "alice: /ship rename ship:Hood name:Rodney"
CALLBACKS, REPLIES = "/interactions/*/callback", "/webhooks/*"


@asynccontextmanager
async def full_disk(server):
    """SQLite's own error for a full disk, from a file that may not grow and a trigger that needs it to."""
    database = server.bot.service.database
    tables = {"journal": "INSERT", "buttons": "INSERT", "outbox": "DELETE"}
    for table, change in tables.items():
        await database.write(
            f"CREATE TEMP TRIGGER grow_{table} AFTER {change} ON {table} "
            "BEGIN INSERT INTO notes VALUES ('ballast', zeroblob(1000000)); END"
        )
    await database.write("PRAGMA max_page_count = 1")
    yield
    for table in tables:
        await database.write(f"DROP TRIGGER grow_{table}")
    await database.write("PRAGMA max_page_count = 1000000")


@asynccontextmanager
async def locked(server):
    await server.bot.service.database.write("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(server.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


storage = pytest.mark.parametrize(("trouble", "cause"), [(full_disk, "disk is full"), (locked, "locked the database")])


def assert_logged(server, cause):
    errors = logged_errors(server)
    assert errors
    assert all(cause in error and "Traceback" not in error for error in errors)


@storage
async def test_storage_trouble_refuses_commands_and_delays_the_week(server, say, campaign, trouble, cause):
    await say("wait 3d 19h 59m")
    before = stored(server)
    async with trouble(server):
        for line in (RENAME, "umpire: /umpire undo"):
            text = refusal(await say(line))
            assert "Nothing was changed" in text
            assert cause in text
        assert "Hood" in private(await say("alice: /ship list"))
        assert await say("wait 4m") == []
        assert stored(server) == before
    assert_logged(server, cause)
    assert public(await say("wait 1m")).count("Gazette: week 1") == 1
    assert "Hood is renamed Rodney" in public(await say(RENAME))


@storage
async def test_post_that_cannot_be_marked_as_sent_is_not_sent_again(server, say, campaign, trouble, cause):
    server.env.inject_error("POST", POSTS, status=500)
    await say(RENAME)
    async with trouble(server):
        assert public(await say("wait 1h")).count("renamed") == 1
    assert_logged(server, cause)
    assert await say("wait 1h") == []
    assert rows(server.path, "SELECT * FROM outbox") == []


@pytest.mark.parametrize(("status", "cause"), [(429, "how fast"), (500, "is failing"), (403, "refus")])
async def test_discords_error_is_named_at_each_step_of_a_command(server, say, campaign, status, cause, caplog):
    before = stored(server)
    server.env.inject_error("POST", CALLBACKS, status=status)
    text = refusal(await say(RENAME))
    assert "Nothing was changed" in text
    assert cause in text
    assert stored(server) == before

    server.env.inject_error("PATCH", REPLIES, status=status)
    sent = await say(RENAME)
    assert "Your command was carried out" in private(sent)
    assert cause in private(sent)
    assert "Hood is renamed Rodney" in public(sent)
    assert_logged(server, cause)

    server.env.inject_error("POST", POSTS, status=status, times=None)
    await say("bob: /roll dice:d6")
    assert cause in caplog.records[-1].getMessage()
    assert cause in private(await say("bob: /roll dice:d8"))
    assert cause in private(await say("umpire: /todo"))
    server.env.backend.faults.clear()
    assert public(await say("wait 1h")).count("bob rolls") == 2
    assert "waiting" not in private(await say("bob: /roll dice:d6"))


async def test_command_that_discord_will_not_let_be_answered_is_not_carried_out(server, say, campaign):
    before = stored(server)
    server.env.inject_error("POST", CALLBACKS, status=404, code=10062, times=2)
    assert await say(RENAME) == []
    assert stored(server) == before
    assert_logged(server, "stopped waiting")


async def test_campaign_whose_channel_is_deleted_is_moved_with_its_waiting_posts(server, say, campaign):
    lounge, taken = server.guild.create_text_channel("lounge"), server.guild.create_text_channel("taken")
    server.env.backend.delete_channel(server.channel.id)
    assert await say("wait 12d") == []
    with elsewhere(server, taken):
        await say("umpire: /campaign create name:Second", "umpire: /todo")
        assert "of its own" in refusal(await say('umpire: click "Move here"'))
    with elsewhere(server, lounge):
        assert "channel has been deleted" in private(await say("umpire: /todo"))
        told = public(await say('umpire: click "Move here"'))
        assert "Gazette: week 1" in told
        assert "the end of week 2 moves" in told
        assert "Hood is renamed Rodney" in public(await say(RENAME))
        assert "stays there" in refusal(await say('umpire: click "Move here"'))
        assert "Neutral Zone Gazette: week 2" in public(await say("restart", "wait 2d"))


async def test_removal_from_the_server_holds_the_campaign_until_the_bot_is_invited_again(server, say, campaign, caplog):
    backend, guild = server.env.backend, server.env.backend.get_guild(server.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    server.env.inject_error("POST", POSTS, status=403, code=50001, times=None)
    assert await say("wait 12d") == []
    assert "removed from server" in caplog.records[-1].getMessage()

    backend.faults.clear()
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    told = public(await say("wait 1m"))
    assert (told.count("Gazette: week 1"), told.count("Gazette: week 2")) == (0, 0)
    assert "the end of week 1 moves" in told
    assert "Gazette: week 1" in public(await say("wait 1d"))


@pytest.mark.parametrize(("table", "line"), [("records", "alice: /ship list"), ("journal", "alice: /campaign log")])
async def test_damaged_row_is_named_and_stops_no_other_campaign(server, say, campaign, table, line):
    second = server.guild.create_text_channel("second")
    with elsewhere(server, second):
        await say("umpire: /campaign create name:Second day:thursday time:02:00")
    rows(server.path, f'UPDATE {table} SET body = \'{{"kind": "ship"}}\' WHERE campaign = 1')
    assert "stored records are damaged" in refusal(await say("restart", line))
    with elsewhere(server, second):
        assert "To do: Second" in private(await say("umpire: /todo"))
        assert "Second Gazette: week 1" in public(await say("wait 3h"))
    assert all("damaged" in error for error in logged_errors(server))


async def test_post_that_cannot_be_read_is_logged_and_passed_over(server, say, campaign):
    rows(server.path, f"INSERT INTO outbox VALUES (NULL, 1, {server.channel.id}, 1, 'damaged')")
    assert "renamed" in public(await say(RENAME))
    assert "cannot be read" in logged_errors(server)[0]
