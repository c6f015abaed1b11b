"""A refereed battle's thread, and doing without one."""

import pytest

from bot.sandbox.club import Club
from tests.bot.helpers import elsewhere, private, refusal

READY = ("alice: /battle ready", "bob: /battle ready")


@pytest.fixture
async def club(tmp_path):
    async with Club.open(tmp_path / "wardroom.db", seed=1, threads=True) as club:
        yield club
        assert club.errors() == []


def titles(club, place):
    return [
        m.embeds[0].title
        for m in place.history(viewer=club.member("dave"))
        if m.embeds and "🚀" not in m.embeds[0].title
    ]


async def test_battle_opens_and_closes_in_the_channel_and_is_fought_in_its_thread(club, say, refereed):
    await say("umpire: /umpire option name:battle_turns value:2", *READY, "restart", *READY)
    (thread,) = club.channel.threads
    (request,) = [request for request in club.env.http_requests if request.path.endswith("/threads")]
    assert (request.json["name"], request.json["auto_archive_duration"]) == ("Duel", 7 * 24 * 60)
    assert titles(club, thread) == ["⚔️ Duel, turn 1", "⚔️ Duel, turn 2"]
    assert titles(club, club.channel) == ["⚔️ Duel begins", "🏁 Duel is over"]


@pytest.mark.parametrize(
    ("lines", "threads"),
    [
        (["alice: /battle challenge side:Klingon", 'bob: click "Accept"'], 1),
        (["umpire: /umpire battle start scenario:neutral-zone"], 1),
        (["umpire: /umpire battle start kind:table"], 0),
    ],
)
async def test_refereed_battle_gets_a_thread_however_it_opens(club, say, undrawn, campaign, lines, threads):
    await say(*lines)
    assert [thread.name for thread in club.channel.threads] == ["Battle 1"] * threads


async def test_with_threads_off_the_battle_stays_in_the_channel(club, say, undrawn, campaign):
    await say("umpire: /umpire option name:threads value:off", "umpire: /umpire battle start name:Duel", *READY)
    assert club.channel.threads == []
    assert titles(club, club.channel) == ["⚔️ Duel begins", "⚔️ Duel, turn 1"]


@pytest.mark.parametrize(
    ("status", "code"), [(400, 50083), (403, 160005), (404, 10003)], ids=["archived", "locked", "deleted"]
)
async def test_report_that_its_thread_refuses_arrives_in_the_channel_as_do_the_rest(club, say, refereed, status, code):
    (thread,) = club.channel.threads
    club.env.inject_error("POST", f"/channels/{thread.id}/messages", status=status, code=code, times=None)
    await say(*READY, "wait 24h")
    assert titles(club, club.channel) == ["⚔️ Duel begins", "⚔️ Duel, turn 1", "⚔️ Duel, turn 2"]
    assert len(club.channel.last_message.attachments) == 1


async def test_report_waits_for_a_thread_through_a_passing_fault(club, say, refereed):
    (thread,) = club.channel.threads
    club.env.inject_error("POST", f"/channels/{thread.id}/messages", status=500)
    await say(*READY, "wait 1m")
    assert (titles(club, thread), titles(club, club.channel)) == (["⚔️ Duel, turn 1"], ["⚔️ Duel begins"])


async def test_command_in_a_thread_finds_its_battle(club, say, refereed):
    await say(
        "alice: /ship commission design:Destroyer name:Ajax",
        "bob: /ship commission design:Destroyer name:Skiff",
        "umpire: /umpire battle start name:Sideshow",
    )
    assert "Say which `battle`" in refusal(await say("alice: /battle ready"))
    with elsewhere(club, next(thread for thread in club.channel.threads if thread.name == "Sideshow")):
        for page in ("status", "map", "report", "orders"):
            assert "Sideshow" in private(await say(f"alice: /battle {page}")).split("\n")[0], page
        assert "`Ajax: +1`" in private(await say("alice: /battle orders text:+1"))
        await say("bob: /battle ready")
        assert titles(club, club.channel) == ["⚔️ Sideshow, turn 1"]
        assert private(await say("alice: /battle status battle:Duel")).startswith("Duel\n")
