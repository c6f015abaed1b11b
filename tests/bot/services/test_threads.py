"""A refereed battle's thread, and doing without one."""

import discord
import pytest

from bot.sandbox.server import SimServer
from bot.settings import INVITE_PERMISSIONS, PERMISSIONS
from tests.bot.helpers import CREATE, elsewhere, posts_tried, private, refusal, rows

READY = ("alice: /battle ready", "bob: /battle ready")


@pytest.fixture
async def server(tmp_path):
    async with SimServer.open(tmp_path / "wardroom.db", seed=1, threads=True) as server:
        yield server
        assert server.errors() == []


def titles(server, place):
    return [
        m.embeds[-1].title
        for m in place.history(viewer=server.member("dave"))
        if m.embeds and "🚀" not in m.embeds[-1].title
    ]


async def test_battle_opens_and_closes_in_the_channel_and_is_fought_in_its_thread(server, say, refereed):
    await say("umpire: /umpire option name:battle_turns value:2", *READY, "restart", *READY)
    (thread,) = server.channel.threads
    (request,) = [request for request in server.env.http_requests if request.path.endswith("/threads")]
    assert (request.json["name"], request.json["auto_archive_duration"]) == ("Duel", 7 * 24 * 60)
    assert titles(server, thread) == ["⚔️ Duel, turn 1", "⚔️ Duel, turn 2"]
    assert titles(server, server.channel) == ["⚔️ Duel begins", "🏁 Duel is over"]


@pytest.mark.parametrize(
    ("lines", "threads"),
    [
        (["alice: /battle challenge side:Klingon", 'bob: click "Accept"'], 1),
        (["umpire: /umpire battle start scenario:neutral-zone"], 1),
        (["umpire: /umpire battle start kind:table"], 0),
    ],
)
async def test_refereed_battle_gets_a_thread_however_it_opens(server, say, undrawn, campaign, lines, threads):
    await say(*lines)
    assert [thread.name for thread in server.channel.threads] == ["Battle 1"] * threads


async def test_with_threads_off_the_battle_stays_in_the_channel(server, say, undrawn, campaign):
    await say("umpire: /umpire option name:threads value:off", "umpire: /umpire battle start name:Duel", *READY)
    assert server.channel.threads == []
    assert titles(server, server.channel) == ["⚔️ Duel begins", "⚔️ Duel, turn 1"]


@pytest.mark.parametrize(
    ("status", "code"), [(400, 50083), (403, 160005), (404, 10003)], ids=["archived", "locked", "deleted"]
)
async def test_report_that_its_thread_refuses_arrives_in_the_channel_as_do_the_rest(
    server, say, refereed, status, code
):
    (thread,) = server.channel.threads
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=status, code=code, times=None)
    await say(*READY, "wait 24h")
    assert titles(server, server.channel) == ["⚔️ Duel begins", "⚔️ Duel, turn 1", "⚔️ Duel, turn 2"]
    assert len(server.channel.last_message.attachments) == 1


async def test_report_waits_for_a_thread_through_a_passing_fault(server, say, refereed):
    (thread,) = server.channel.threads
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=500)
    await say(*READY, "wait 1m")
    assert (titles(server, thread), titles(server, server.channel)) == (["⚔️ Duel, turn 1"], ["⚔️ Duel begins"])


async def test_command_in_a_thread_finds_its_battle(server, say, refereed):
    await say(
        "alice: /ship commission design:Destroyer name:Ajax",
        "bob: /ship commission design:Destroyer name:Skiff",
        "umpire: /umpire battle start name:Sideshow",
    )
    assert "Say which `battle`" in refusal(await say("alice: /battle ready"))
    with elsewhere(server, next(thread for thread in server.channel.threads if thread.name == "Sideshow")):
        for page in ("status", "map", "report", "orders"):
            assert "Sideshow" in private(await say(f"alice: /battle {page}")).split("\n")[0], page
        assert "`Ajax: +1`" in private(await say("alice: /battle orders text:+1"))
        await say("bob: /battle ready")
        assert titles(server, server.channel) == ["⚔️ Sideshow, turn 1"]
        assert private(await say("alice: /battle status battle:Duel")).startswith("Duel\n")


async def test_thread_that_is_really_deleted_is_named_in_the_log(server, say, refereed, caplog):
    server.env.backend.delete_channel(server.channel.threads[0].id)
    await say(*READY)
    assert titles(server, server.channel) == ["⚔️ Duel begins", "⚔️ Duel, turn 1"]
    assert "is deleted or closed" in caplog.text


async def test_thread_opened_just_before_a_crash_is_found_again(server, say, undrawn, campaign):
    server.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160004)
    await say("umpire: /umpire battle start name:Duel")
    (opening,) = [m for m in server.channel.history() if m.embeds and "Duel begins" in m.embeds[-1].title]
    assert rows(server.path, "SELECT thread FROM threads") == [(opening.id,)]


async def invite_with(server, permissions):
    guild = server.env.backend.get_guild(server.guild.id)
    for role in guild.roles.values():
        if role.managed or role.id == guild.id:
            role.permissions = permissions.value if role.managed else 0
    for name in ("umpire", "alice", "bob"):
        members = server.guild.create_role(name, permissions=discord.Permissions.text() | discord.Permissions.general())
        guild.members[server.member(name).id].role_ids.append(members.id)
    await server.restart()


@pytest.mark.parametrize("without", [None, *(name for name, asked in INVITE_PERMISSIONS if asked)])
async def test_invite_asks_for_what_a_battle_in_a_thread_needs_and_no_more(server, say, undrawn, without):
    permissions = discord.Permissions(INVITE_PERMISSIONS.value)
    permissions.update(**{without: False} if without else {})
    await invite_with(server, permissions)
    if "Give it" not in private(await say(f"{CREATE} scenario:neutral-zone")):
        await say("umpire: /umpire battle start name:Duel", "umpire: /umpire battle resolve")
    in_threads = [message for thread in server.channel.threads for message in thread.history() if message.attachments]
    assert bool(in_threads) == (without is None)


def test_channel_needs_only_the_four_permissions_that_a_post_with_a_picture_does():
    """The bot demands these itself, so the test above would pass with any more."""
    needed = {name for name, asked in PERMISSIONS if asked}
    assert needed == {"read_messages", "send_messages", "embed_links", "attach_files"}


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005), (403, 400001), (403, 200000)])
async def test_refused_post_goes_without_its_picture_and_stays_in_its_thread(server, say, refereed, status, code):
    (thread,) = server.channel.threads
    await say('alice: click "Ready"')
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=status, code=code)
    (report,) = [sent for sent in await say("bob: /battle ready") if sent.to == "everyone"]
    assert (report.files, "Orders" in report.buttons, len(report.pinged)) == ((), True, 2)
    assert {request.path for request in posts_tried(server)[-2:]} == {f"/channels/{thread.id}/messages"}
