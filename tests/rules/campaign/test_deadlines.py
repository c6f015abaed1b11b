from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from rules.campaign.deadlines import EndOutage, Halt, RunDeadline, StaleDeadline, next_deadline
from rules.campaign.events import Reminded
from rules.campaign.umpire.clock import Advance, Extend, Pause, Resume
from rules.core.participants import WARDROOM
from tests.table import ALICE, Table, duel, events

SUNDAY = datetime(2026, 1, 4, 20, tzinfo=UTC)
WEEK, HOUR = timedelta(weeks=1), timedelta(hours=1)


def come_back_at(table, moment):
    table.now = moment
    return table.wait()


@pytest.fixture
def asked():
    """A decision is open, and due in eight hours."""
    table = duel(points={"captain": 30})
    table.hit("Hood", 1)
    return table


def test_a_week_four_minutes_late_turns_at_once():
    table = Table()
    come_back_at(table, SUNDAY + timedelta(minutes=4))
    assert (table.campaign.week, table.campaign.info.week_due) == (2, SUNDAY + WEEK)


@pytest.mark.parametrize(("late", "grace"), [(3, 3), (36, 24)])
def test_a_late_week_moves_by_its_lateness_up_to_24_hours_and_the_next_stays_on_schedule(late, grace):
    table = Table()
    come_back_at(table, SUNDAY + late * HOUR)
    assert (table.campaign.week, table.campaign.info.week_due) == (1, SUNDAY + (late + grace) * HOUR)
    table.wait(hours=grace)
    assert (table.campaign.week, table.campaign.info.week_due) == (2, SUNDAY + WEEK)


def test_five_weeks_away_turn_one_week():
    table = Table()
    come_back_at(table, SUNDAY + 5 * WEEK)
    table.wait(days=6)
    assert table.campaign.week == 2


def test_a_decision_two_hours_late_gets_two_more(asked):
    come_back_at(asked, asked.now + 10 * HOUR)
    assert asked.decision.due == asked.now + 2 * HOUR


def test_a_deadline_is_met_once_and_not_early():
    table = Table()
    table.wait(days=3)
    meet = RunDeadline(deadline=next_deadline(table.campaign))
    assert "met or moved" in table.refused(meet, WARDROOM)
    table.wait(days=1)
    assert ("met or moved" in table.refused(meet, WARDROOM), table.campaign.week) == (True, 2)


def test_one_reminder_goes_a_day_ahead_to_those_who_owe_something():
    table = Table(starting_points=30)
    table.commission("Hood")
    reminders = [(entry.at, event) for entry in table.wait(days=4) for event in events(entry, Reminded)]
    assert [(at, [debt.player for debt in event.owed]) for at, event in reminders] == [(SUNDAY - 24 * HOUR, [ALICE.id])]


def test_a_pause_holds_every_deadline_and_resuming_gives_back_the_time_that_was_left(asked):
    asked.wait(hours=3)
    asked.do(Pause())
    assert asked.wait(weeks=2) == []
    asked.do(Resume())
    assert (asked.decision.due, asked.campaign.week) == (asked.now + 5 * HOUR, 1)
    assert asked.campaign.info.week_due == SUNDAY + 2 * WEEK


def test_a_decision_opened_during_a_pause_has_its_eight_hours_from_the_resumption():
    table = duel(points={"captain": 30})
    table.do(Pause())
    table.wait(weeks=2)
    table.hit("Hood", 1)
    table.wait(days=1)
    table.do(Resume())
    assert table.decision.due == table.now + 8 * HOUR


@pytest.mark.parametrize(
    ("paused", "resumed", "due"),
    [(-72, -1, 23), (-72, 167, 336), (-72, -30, 0), (-5, -4, 1), (-72, 10, 168)],
)
def test_the_week_does_not_turn_just_after_a_pause(paused, resumed, due):
    """Hours from the week's usual end."""
    table = Table()
    table.now = SUNDAY + paused * HOUR
    table.do(Pause())
    table.now = SUNDAY + resumed * HOUR
    table.do(Resume())
    assert table.campaign.info.week_due == SUNDAY + due * HOUR


def test_a_deadline_extended_before_a_pause_keeps_all_its_time(asked):
    asked.do(Extend(hours=48, battle="Battle 1"))
    asked.do(Pause())
    asked.wait(hours=10)
    asked.do(Resume())
    assert asked.decision.due == asked.now + 56 * HOUR


@pytest.mark.parametrize(("began", "ended", "left"), [(1, 7, 7), (-5, 7, 8), (7, 11, 3), (1, 200, 24)])
def test_an_outage_gives_back_the_time_that_was_left_or_the_usual_grace(asked, began, ended, left):
    """Hours from the question, which allows eight."""
    since = asked.now + began * HOUR
    asked.now += ended * HOUR
    asked.do(EndOutage(since=since), WARDROOM)
    assert asked.decision.due == asked.now + left * HOUR


@pytest.mark.parametrize(("began", "ended", "due"), [(-60, -30, 0), (-3, -2, 0), (-60, -1, 23), (-2, 1, 4)])
def test_the_week_does_not_turn_just_after_an_outage(began, ended, due):
    """Hours from the week's usual end."""
    table = Table()
    table.now = SUNDAY + ended * HOUR
    with suppress(StaleDeadline):
        table.do(EndOutage(since=SUNDAY + began * HOUR), WARDROOM)
    assert table.campaign.info.week_due == SUNDAY + due * HOUR


def test_an_outage_in_a_pause_moves_nothing(asked):
    since = asked.now
    asked.do(Pause())
    asked.wait(hours=3)
    assert "No deadline" in asked.refused(EndOutage(since=since), WARDROOM)


def test_a_halted_battle_waits_for_the_umpire_while_the_weeks_go_on(asked):
    asked.do(Halt(battle=asked.battle.id), WARDROOM)
    asked.wait(weeks=1)
    assert (asked.campaign.week, asked.ft_ship("Hood").damage) == (2, 0)
    asked.do(Resume())
    asked.wait()
    assert asked.ft_ship("Hood").damage == 1


def test_an_extension_moves_one_deadline_and_not_the_schedule(asked):
    asked.do(Extend(hours=2, battle="Battle 1"))
    assert (asked.decision.due, asked.campaign.info.week_due) == (asked.now + 10 * HOUR, SUNDAY)
    asked.do(Extend(hours=48))
    assert asked.wait(days=6)[-1].at == SUNDAY + 48 * HOUR
    assert asked.campaign.info.week_due == SUNDAY + WEEK


@pytest.mark.parametrize(("early", "due"), [(1, SUNDAY + WEEK), (72, SUNDAY)])
def test_a_week_turned_by_hand_is_followed_by_one_of_at_least_a_day(early, due):
    table = Table()
    table.now = SUNDAY - early * HOUR
    table.do(Advance())
    assert (table.campaign.week, table.campaign.info.week_due) == (2, due)


@pytest.mark.parametrize("command", [Advance(), Pause(), Resume(), Extend(hours=1)], ids=lambda command: command.kind)
def test_the_clock_is_the_umpires(command):
    assert "Only an umpire" in Table().refused(command, ALICE)
