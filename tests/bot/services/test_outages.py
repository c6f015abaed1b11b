"""No deadline runs while players cannot be reached, or have not been sent its call."""

from datetime import timedelta

import pytest

from rules.battle.orders.calls import CallForOrders
from tests.bot.helpers import POSTS, private, public, stamp


async def call_of(club):
    (call,) = (await club.bot.service.load(1)).campaign.all(CallForOrders)
    return call


async def hours_left(club):
    return round(((await call_of(club)).due - club.env.now()) / timedelta(hours=1), 1)


async def test_eight_days_of_failing_posts_fight_no_turn(club, say, refereed):
    club.env.inject_error("POST", POSTS, status=503, times=None)
    await say("wait 8d")
    club.env.backend.faults.clear()
    told = public(await say("umpire: /todo"))
    assert "Gazette" not in told
    assert ((await call_of(club)).turn, await hours_left(club)) == (1, 24)


@pytest.mark.parametrize("waiting", [["wait 23h"], ["wait 10h", "restart", "wait 13h"], ["down 23h"]])
async def test_call_that_is_posted_late_has_its_whole_day(club, say, refereed, waiting):
    await say("alice: /battle ready")
    club.env.inject_error("POST", POSTS, status=503, times=None)
    await say("bob: /battle ready", *waiting)
    club.env.backend.faults.clear()
    await say("umpire: /todo")
    assert ((await call_of(club)).turn, await hours_left(club)) == (2, 24)


async def test_deadline_waits_while_the_api_fails_with_no_post_waiting(club, say, refereed):
    await say("wait 20h")
    club.env.inject_error("GET", "/users/@me", status=503, times=None)
    assert await say("wait 2d") == []
    club.env.backend.faults.clear()
    assert "the deadline in Duel moves" in public(await say("wait 1h"))
    assert (await call_of(club)).turn == 1


async def test_server_that_discord_marks_unavailable_loses_no_time(club, say, refereed):
    await say("wait 2h")
    guild = club.bot.get_guild(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    assert await say("wait 21h") == []
    guild.unavailable = False
    club.bot.dispatch("guild_available", guild)
    await club.env.settle()
    assert await hours_left(club) == 22


async def test_brief_outage_moves_nothing(club, say, refereed):
    club.env.inject_error("POST", POSTS, status=503, times=2)
    due = (await call_of(club)).due
    assert "moves" not in public(await say("bob: /roll dice:d6", "wait 1h"))
    assert (await call_of(club)).due == due


async def test_call_made_in_a_pause_has_one_day_from_the_resumption_which_is_announced(club, say, undrawn, campaign):
    await say("umpire: /umpire turn pause", "wait 5d", "umpire: /umpire battle start name:Duel", "wait 1d")
    told = public(await say("umpire: /umpire turn resume"))
    assert await hours_left(club) == 24
    assert f"the deadline in Duel moves to {stamp((await call_of(club)).due)}" in told


async def test_paused_clock_shows_no_deadline(say, decision):
    await say("umpire: /umpire turn pause", "wait 2d")
    for line in ("alice: /todo", "alice: /battle status"):
        page = private(await say(line))
        assert ("after the pause" in page, "<t:" in page) == (True, False), page
    assert "<t:" not in public(await say("umpire: /umpire turn extend hours:2"))
