from datetime import UTC, datetime

import pytest

from rules.core import data
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule
from rules.core.zones import is_zone, suggestions, zone_named


def turns(schedule):
    """The time in UTC of a turn in January and one in July."""
    return [f"{schedule.next_after(datetime(2026, month, 7, tzinfo=UTC)):%H:%M}" for month in (1, 7)]


@pytest.mark.parametrize(
    ("spellings", "winter", "summer"),
    [
        (["EST", "edt", "ET", "Eastern Standard Time", "US/Eastern", "new york", "Boston, USA"], "01:00", "00:00"),
        (["PST", "Pacific Time", "Seattle", "Los Angeles, California"], "04:00", "03:00"),
        (["BST", "UK time", "England", "Britain", "London, UK", "Ireland", "Portugal"], "20:00", "19:00"),
        (["CET", "CEST", "Germany", "the Netherlands", "Zürich", "Paris, France", "Spain"], "19:00", "18:00"),
        (["GMT+2", "UTC+2", "utc +02:00", "+0200", "+2", "(GMT+02:00)", "South Africa", "Etc/GMT-2"], "18:00", "18:00"),
        (["UTC-5", "GMT−5", "-05:00", "Etc/GMT+5"], "01:00", "01:00"),
        (["UTC+5:30", "GMT+5.5", "+0530", "India", "Mumbai", "Calcutta"], "14:30", "14:30"),
        (["UTC", "gmt", "Z", "GMT+0", "Iceland"], "20:00", "20:00"),
        (["AEDT", "Sydney", "Canberra"], "09:00", "10:00"),
        (["Portland, OR", "Nevada", "Seattle WA", "Vancouver, Canada"], "04:00", "03:00"),
        (["Chicago, IL", "Birmingham, Alabama", "Dallas TX"], "02:00", "01:00"),
        (["New York, NY", "Portland, Maine", "(UTC-05:00) Eastern Time (US & Canada)"], "01:00", "00:00"),
        (["London UK", "Birmingham England"], "20:00", "19:00"),
        (["Türkiye", "St Petersburg, Russia"], "17:00", "17:00"),
        (["South Korea", "JST", "Japan"], "11:00", "11:00"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_eight_in_the_evening_falls_when_the_place_has_it(spellings, winter, summer):
    found = {typed: turns(Schedule().changed("Sunday", "8pm", typed)) for typed in spellings}
    assert found == {typed: [winter, summer] for typed in spellings}


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("Indiana", ["America/New_York", "America/Chicago"]),
        ("IST", ["Europe/Dublin", "Asia/Kolkata", "Asia/Jerusalem"]),
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        ("AEST", ["Australia/Sydney", "Australia/Brisbane"]),
        ("USA", ["America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"]),
        ("Australia", ["Australia/Sydney", "Australia/Perth"]),
        ("Georgia", ["America/New_York", "Asia/Tbilisi"]),
    ],
)
def test_an_ambiguous_zone_is_refused_with_its_choices(typed, choices):
    with pytest.raises(Refusal, match="could be") as refusal:
        zone_named(typed)
    assert all(zone in str(refusal.value) and zone in suggestions(typed)[:25] for zone in choices)


@pytest.mark.parametrize("typed", ["London, Canada", "Paris, Texas", "UTC+15", "EST+1", "2", "East", "", "Mars"])
def test_what_names_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="not a time zone"):
        zone_named(typed)


@pytest.mark.parametrize(
    ("typed", "first"),
    [("GMT+2", "UTC+2"), ("est", "America/New_York"), ("germ", "Europe/Berlin"), ("Europe/Lon", "Europe/London")],
)
def test_the_first_completion_is_what_the_text_means(typed, first):
    assert suggestions(typed)[0] == first


def test_every_completion_and_every_zone_of_our_list_stands_for_itself():
    offered = suggestions("")
    assert set(data.table("zones")) <= set(offered)
    assert [zone for zone in offered if "Etc/" in zone or not is_zone(zone) or zone_named(zone) != zone] == []


@pytest.mark.parametrize(("zone", "at", "shown"), [("EST", "01:00", "EST"), ("Etc/GMT+2", "22:00", "UTC-2")])
def test_a_stored_zone_keeps_its_meaning_and_says_that_it_never_changes(zone, at, shown):
    schedule = Schedule.model_validate({"zone": zone}).changed("Sunday", "20:00", None)
    assert (turns(schedule), str(schedule)) == ([at, at], f"Sunday 20:00 {shown} all year")
