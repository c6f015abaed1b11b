"""No deadline runs while players cannot be reached, or have not been sent its call."""

from datetime import timedelta

import pytest

from rules.battle.orders.calls import CallForOrders
from tests.bot.helpers import POSTS, private, public, stamp


async def call_of(server):
    (call,) = (await server.bot.service.load(1)).campaign.all(CallForOrders)
    return call


async def hours_left(server):
    return round(((await call_of(server)).due - server.env.now()) / timedelta(hours=1), 1)


async def test_eight_days_of_failing_posts_fight_no_turn(server, say, refereed):
    server.env.inject_error("POST", POSTS, status=503, times=None)
    await say("wait 8d")
    server.env.backend.faults.clear()
    told = public(await say("umpire: /todo"))
    assert "Gazette" not in told
    assert ((await call_of(server)).turn, await hours_left(server)) == (1, 24)


@pytest.mark.parametrize("waiting", [["wait 23h"], ["wait 10h", "restart", "wait 13h"], ["down 23h"]])
async def test_call_that_is_posted_late_has_its_whole_day(server, say, refereed, waiting):
    await say("alice: /battle ready")
    server.env.inject_error("POST", POSTS, status=503, times=None)
    await say("bob: /battle ready", *waiting)
    server.env.backend.faults.clear()
    await say("umpire: /todo")
    assert ((await call_of(server)).turn, await hours_left(server)) == (2, 24)


async def test_deadline_waits_while_the_api_fails_with_no_post_waiting(server, say, refereed):
    await say("wait 20h")
    server.env.inject_error("GET", "/users/@me", status=503, times=None)
    assert await say("wait 2d") == []
    server.env.backend.faults.clear()
    assert "the deadline in Duel moves" in public(await say("wait 1h"))
    assert (await call_of(server)).turn == 1


async def test_server_that_discord_marks_unavailable_loses_no_time(server, say, refereed):
    await say("wait 2h")
    guild = server.bot.get_guild(server.guild.id)
    server.env.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    assert await say("wait 21h") == []
    guild.unavailable = False
    server.bot.dispatch("guild_available", guild)
    await server.env.settle()
    assert await hours_left(server) == 22


async def test_brief_outage_moves_nothing(server, say, refereed):
    server.env.inject_error("POST", POSTS, status=503, times=2)
    due = (await call_of(server)).due
    assert "moves" not in public(await say("bob: /roll dice:d6", "wait 1h"))
    assert (await call_of(server)).due == due


async def test_call_made_in_a_pause_has_one_day_from_the_resumption_which_is_announced(server, say, undrawn, campaign):
    await say("umpire: /umpire turn pause", "wait 5d", "umpire: /umpire battle start name:Duel", "wait 1d")
    told = public(await say("umpire: /umpire turn resume"))
    assert await hours_left(server) == 24
    assert f"the deadline in Duel moves to {stamp((await call_of(server)).due)}" in told


async def test_paused_clock_shows_no_deadline(say, decision):
    await say("umpire: /umpire turn pause", "wait 2d")
    for line in ("alice: /todo", "alice: /battle status"):
        page = private(await say(line))
        assert ("after the pause" in page, "<t:" in page) == (True, False), page
    assert "<t:" not in public(await say("umpire: /umpire turn extend hours:2"))
