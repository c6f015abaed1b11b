"""The public story arrives in order, whatever Discord does."""

import re
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest

from bot.services.outbox import Outbox
from tests.bot.helpers import POSTS, elsewhere, logged_errors, posts_tried, private, public, rows, stamp


def announcements(sent):
    return re.findall(r"From umpire umpire: (\w+)", public(sent))


def announce(*words):
    return [f"umpire: /umpire announce text:{word}" for word in words]


async def test_every_post_has_its_own_nonce_which_a_retry_keeps(server, say, campaign):
    server.env.inject_error("POST", POSTS, status=500)
    await say(*announce("one"), "wait 1m")
    *earlier, failed, retried = [request.json["nonce"] for request in posts_tried(server)]
    assert failed == retried
    assert len({*earlier, retried}) == len(earlier) + 1 == 6
    assert len(retried) <= 25


@pytest.mark.parametrize("status", [429, 500])
async def test_posts_held_up_by_a_fault_arrive_later_once_and_in_order(server, say, campaign, status):
    server.env.inject_error("POST", POSTS, status=status, times=5)
    for line in announce("one", "two", "three"):
        sent = await say(line)
        assert (private(sent)[0], public(sent)) == ("✓", "")
    todo = private(await say("umpire: /todo"))
    assert f"({status}" in todo
    assert announcements(await say("wait 2h")) == ["one", "two", "three"]
    assert rows(server.path, "SELECT * FROM outbox") == []


async def test_posts_unsent_when_the_bot_stops_go_out_when_it_starts(server, say, campaign):
    server.env.inject_error("POST", POSTS, status=500, times=2)
    await say(*announce("one", "two"))
    assert announcements(await say("restart")) == ["one", "two"]


async def test_post_is_marked_sent_last_so_a_crash_repeats_it_under_the_same_nonce(server, say, campaign):
    with mock.patch("bot.store.outbox.mark_sent", side_effect=OSError("the power failed")):
        await say(*announce("one"))
    assert "the power failed" in logged_errors(server)[0]
    assert announcements(await say("restart")) == ["one"]
    assert posts_tried(server)[-1].json["nonce"] == posts_tried(server)[-2].json["nonce"]


async def test_at_most_forty_posts_go_out_in_a_second():
    outbox, clock, sent = Outbox(mock.Mock(), mock.Mock(), mock.Mock()), mock.Mock(), []
    clock.time.return_value = 0.0

    async def sleep(seconds):
        clock.time.return_value += seconds

    with mock.patch("bot.services.outbox.asyncio", get_running_loop=lambda: clock, sleep=sleep):
        for _ in range(100):
            await outbox._wait_for_a_slot()
            sent.append(clock.time())
    assert sent == [0] * 40 + [1] * 40 + [2] * 20


async def test_every_post_waits_for_its_slot(server, say, campaign):
    with mock.patch.object(server.bot.outbox, "_wait_for_a_slot") as wait:
        await say(*announce("one", "two"))
    assert wait.await_count == 2


@pytest.mark.parametrize(("status", "code", "cause"), [(403, 50013, "Send Messages"), (404, 10003, "deleted")])
async def test_refused_channel_holds_deadlines_tells_the_umpire_and_recovers(
    server, say, campaign, status, code, cause
):
    server.env.inject_error("POST", POSTS, status=status, code=code, times=None)
    await say(*announce("one", "two"), "wait 5d")

    todo = private(await say("umpire: /todo"))
    assert "**Week 1**" in todo
    assert "2 are waiting, and deadlines are held" in todo
    assert cause in todo
    assert "refusing" not in private(await say("alice: /todo"))
    assert "From umpire umpire: two" in private(await say("restart", "alice: /campaign log"))

    server.env.backend.faults.clear()
    sent = await say("umpire: /todo")
    assert announcements(sent) == ["one", "two"]
    assert f"the end of week 1 moves to {stamp(datetime(2026, 1, 7, tzinfo=UTC))}" in public(sent)
    assert "refusing" not in private(await say("umpire: /todo"))
    assert "Gazette: week 1" in public(await say("wait 25h"))


async def test_refused_channel_is_tried_again_unprompted_but_seldom(server, say, campaign):
    server.env.inject_error("POST", POSTS, status=403, code=50013, times=None)
    before = len(posts_tried(server))
    await say(*announce("one"), "wait 1d")
    assert len(posts_tried(server)) - before < 36
    server.env.backend.faults.clear()
    await server.wait(timedelta(hours=1))
    assert announcements(server.news()) == ["one"]


async def test_refused_channel_holds_up_no_other_campaign(server, say, campaign):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50013, times=None)
    await say(*announce("one"))
    with elsewhere(server, server.guild.create_text_channel("second")):
        sent = await say("umpire: /campaign create name:Second day:thursday time:02:00", "wait 3h")
    assert "Second Gazette: week 1" in public(sent)


async def test_post_refused_for_its_text_leaves_a_stub_whose_buttons_work(server, say, battle):
    server.env.inject_error("POST", POSTS, status=400, code=200000)
    (stub,) = [sent for sent in await say("bob: /ship damage ship:Hood points:3") if sent.to == "everyone"]
    assert "Discord refused" in stub.text
    assert stub.pinged == (server.member("alice").id,)
    assert "avoided" in public(await say('alice: click "Avoid 3 damage from Kra\'Vak"'))


async def test_post_that_discord_will_never_take_is_logged_and_passed_over(server, say, campaign):
    server.env.inject_error("POST", POSTS, status=400, code=50035, times=2)
    assert announcements(await say(*announce("one", "two"))) == ["two"]
    assert len(logged_errors(server)) == 1


async def test_picture_that_cannot_be_drawn_costs_only_the_picture(server, say, battle):
    with mock.patch("bot.services.send_kwargs.draw", side_effect=ValueError("no such glyph")):
        sent = await say("alice: /threshold draw ship:Hood check:1")
    assert "threshold 1: 1 card" in public(sent)
    assert [message.files for message in sent] == [(), ()]
    assert "no such glyph" in logged_errors(server)[0]
