from datetime import UTC, datetime, time

import pytest

from rules.campaign.news import Gazette
from rules.campaign.umpire.clock import Reschedule
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule
from tests.table import Table, events


@pytest.mark.parametrize(
    ("at", "month", "turns"),
    [
        ("20:00", 3, ["03-22 20:00", "03-29 19:00", "04-05 19:00"]),
        ("20:00", 10, ["10-18 19:00", "10-25 20:00", "11-01 20:00"]),
        ("01:30", 3, ["03-22 01:30", "03-29 01:30", "04-05 00:30"]),
        ("01:30", 10, ["10-18 00:30", "10-25 00:30", "11-01 01:30"]),
    ],
)
def test_the_week_keeps_london_time_and_turns_once_over_each_change_of_clocks(at, month, turns):
    table = Table()
    table.now = datetime(2026, month, 16, tzinfo=UTC)
    table.do(Reschedule(day="sunday", time=at, timezone="Europe/London"))
    assert [f"{entry.at:%m-%d %H:%M}" for entry in table.wait(weeks=3) if events(entry, Gazette)] == turns


def test_half_past_one_is_not_due_again_when_the_clocks_repeat_it():
    schedule = Schedule().changed("sun", "01:30", "london")
    assert schedule.next_after(datetime(2026, 10, 25, 0, 30, tzinfo=UTC)) == datetime(2026, 11, 1, 1, 30, tzinfo=UTC)


def test_monday_morning_in_auckland_is_sunday_evening_in_greenwich():
    schedule = Schedule().changed("MONDAY", "8am", "pacific/auckland")
    assert schedule.next_after(datetime(2026, 1, 1, tzinfo=UTC)) == datetime(2026, 1, 4, 19, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        *(("8pm", time(20)), ("12 AM", time(0)), ("12:30pm", time(12, 30)), ("20.15", time(20, 15))),
        *(("noon", time(12)), ("12 noon", time(12)), ("Midnight", time(0)), ("8 p.m.", time(20)), ("8p", time(20))),
        *(("20h", time(20)), ("20h30", time(20, 30)), ("20:00:00", time(20)), ("0830 hrs", time(8, 30))),
    ],
)
def test_a_time_is_read_as_people_write_it(typed, at):
    assert Schedule().changed(None, typed, None).at == at


@pytest.mark.parametrize(("typed", "day"), [("Sundays", 6), ("every Tuesday", 1), ("Weds", 2), ("Thurs.", 3)])
def test_a_day_is_read_as_people_write_it(typed, day):
    assert Schedule().changed(typed, None, None).day == day


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (("s", None, None), "Saturday or Sunday"),
        ((None, "24:00", None), "not a time of day"),
        ((None, "13pm", None), "not a time of day"),
        ((None, None, "Europe/Londn"), "Did you mean Europe/London"),
        ((None, None, "GMT+15"), "not a time zone"),
    ],
)
def test_a_wrong_day_time_or_zone_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Schedule().changed(*typed)
