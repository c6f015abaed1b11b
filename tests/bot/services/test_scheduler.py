"""Deadlines: on time, after an outage, and when they fail. Week 1 ends on 4 January at 20:00."""

import asyncio
from datetime import UTC, datetime
from unittest import mock

import pytest

from bot.services.scheduler import Scheduler
from rules.campaign.umpire.clock import Extend
from rules.core.participants import Member
from tests.bot.helpers import elsewhere, logged_errors, private, public, stamp


def january(day, hour, minute=0):
    return stamp(datetime(2026, 1, day, hour, minute, tzinfo=UTC))


async def test_decision_is_made_by_default_at_its_deadline_across_a_restart(say, decision):
    assert await say("restart", "wait 7h 59m") == []
    told = public(await say("wait 1m"))
    assert "Time is up" in told
    assert "Hull 13/16" in told


async def test_one_reminder_and_the_gazette_ping_exactly_those_who_owe(server, say, campaign):
    await say("umpire: /umpire award ship:Hood points:3")
    reminder, gazette = await say("wait 4d")
    assert "⏰" in reminder.text
    assert "Gazette" in gazette.text
    assert reminder.pinged == (server.member("alice").id,)
    # By now Kra'Vak has trained, so bob has points to share too.
    assert set(gazette.pinged) == {server.member("alice").id, server.member("bob").id}


async def test_nobody_is_reminded_when_nothing_is_owed(say, campaign):
    assert await say("wait 3d 19h") == []


async def test_week_found_a_few_minutes_late_turns_at_once(say, campaign):
    assert "Gazette: week 1" in public(await say("down 3d 20h 3m"))


async def test_week_found_three_hours_late_gives_three_hours_back_and_the_next_stays_on_schedule(say, campaign):
    told = public(await say("down 3d 23h"))
    assert f"the end of week 1 moves to {january(5, 2)}" in told
    assert "Gazette" not in told + public(await say("wait 2h 59m"))
    assert f"Week 2 ends {january(11, 20)}" in public(await say("wait 1m"))


async def test_after_three_weeks_down_one_day_is_given_back_and_one_week_turns(say, campaign):
    assert f"moves to {january(23, 0)}" in public(await say("down 21d"))
    told = public(await say("wait 2d"))
    assert told.count("Gazette") == 1
    assert f"Week 2 ends {january(25, 20)}" in told


async def test_decision_that_fell_due_in_an_outage_is_still_open_afterwards(say, decision):
    assert f"the deadline in Skirmish moves to {january(1, 12)}" in public(await say("down 10h"))
    assert "avoided" in public(await say("wait 1h", 'alice: click "Avoid 3 damage from Kra\'Vak"'))


async def test_pause_holds_the_week_and_battles_and_resuming_gives_back_the_time_left(say, decision):
    assert await say("wait 2h", "umpire: /umpire turn pause", "wait 5d") == []
    assert january(11, 20) in public(await say("umpire: /umpire turn resume"))
    assert await say("wait 5h 59m") == []
    assert "Time is up" in public(await say("wait 1m"))


async def test_deadline_moved_just_as_it_falls_due_is_not_met(server, say, campaign):
    await say("wait 3d 19h")
    submit, umpire = server.bot.service.submit, Member(id=server.member("umpire").id, name="umpire")

    async def umpire_gets_there_first(id, command, author):
        await submit(id, Extend(hours=5), umpire)
        return await submit(id, command, author)

    with mock.patch.object(server.bot.service, "submit", umpire_gets_there_first):
        told = public(await say("wait 2h"))
    assert january(5, 1) in told
    assert "Gazette" not in told


@pytest.fixture
def failing_week():
    with mock.patch("rules.campaign.week.hold_promotion_board", side_effect=RuntimeError("a bug")) as failing:
        yield failing


async def test_week_that_fails_twice_turns_at_the_third_try_and_only_once(server, say, campaign, failing_week):
    failing_week.side_effect = [RuntimeError("a bug"), RuntimeError("a bug"), None]
    told = public(await say("wait 4d"))
    assert len(logged_errors(server)) == 2
    assert told.count("Gazette") == 1
    assert "pool 2;" in private(await say("alice: /ship list"))


async def test_week_that_fails_three_times_pauses_the_campaign_and_calls_the_umpire(
    server, say, campaign, failing_week
):
    (notice,) = await say("wait 5d")
    assert failing_week.call_count == len(logged_errors(server)) == 3
    assert "Neutral Zone is paused" in notice.text
    assert notice.pinged == (server.member("umpire").id,)
    assert "**Week 1** is paused" in private(await say("umpire: /todo"))
    assert "pool" not in private(await say("alice: /ship list"))

    failing_week.side_effect = None
    assert "Gazette: week 1" in public(await say("umpire: /umpire turn resume", "wait 6d"))


async def test_decision_that_fails_three_times_pauses_only_its_battle(server, say, decision):
    with mock.patch("rules.campaign.deadlines.settle_by_default", side_effect=RuntimeError("a bug")):
        told = public(await say("wait 4d"))
    assert len(logged_errors(server)) == 3
    assert "Skirmish is paused" in told
    assert "Gazette: week 1" in told
    assert "Skirmish is paused after a fault" in private(await say("umpire: /todo"))
    assert "Hull 13/16" in public(await say("umpire: /umpire turn resume"))


async def test_campaign_that_cannot_even_be_read_holds_up_no_other(server, say, campaign):
    with elsewhere(server, server.guild.create_text_channel("second")):
        await say("umpire: /campaign create name:Second day:saturday time:22:00")
    await server.bot.service.database.write("UPDATE records SET body = 'damaged' WHERE campaign = 1")
    assert "Second Gazette: week 1" in public(await say("restart", "wait 3d"))
    assert 3 <= len(logged_errors(server)) < 20


@pytest.mark.parametrize("ends", [True, False])
async def test_deadline_gives_way_to_a_command_in_hand_but_not_for_ever(monkeypatch, ends):
    command = asyncio.create_task(asyncio.sleep(0.01 if ends else 3600))
    scheduler, met = Scheduler(mock.Mock(), {command}, patience=3600 if ends else 0), asyncio.Future()

    async def meet():
        met.set_result(command.done())
        raise asyncio.CancelledError

    monkeypatch.setattr(scheduler, "_meet_next", meet)
    await asyncio.wait([asyncio.create_task(scheduler.run())])
    command.cancel()
    assert met.result() == ends
