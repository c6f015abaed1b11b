"""Whatever is typed into an option is read or refused, and what is printed reads back."""

import re
import unicodedata
from datetime import UTC, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.battles.start import ships_listed
from rules.campaign.fleet.crews import posts_named
from rules.campaign.games import GAMES
from rules.campaign.umpire.corrections import OFFICER_FIELDS, SHIP_FIELDS, SIDE_FIELDS, Correct
from rules.core import zones
from rules.core.dice.rolls import MOST_DICE, MOST_SIDES, Expression, parse_thrown
from rules.core.names import LONGEST_NAME, find, fold, keyword, names_in, new_name, tidy, whole_number
from rules.core.options import Options, option_fields, suggestions
from rules.core.refusal import Refusal
from rules.core.schedule import DAYS, Schedule
from rules.core.ships import Ship
from rules.officers.lookup import officer_named
from tests.parsers.battles import cruiser_arena
from tests.parsers.mangling import read_or_refused, texts
from tests.rules.fullthrust.arena import arena

NAMES = ["Hood", "Jeanne d’Arc", "Épée", "NCC-1701", "Dawn, at Sea", "한국", "👩‍🚀", "all", "#3"]


def test_any_dice_are_within_the_limits_and_read_back_as_printed():
    for dice in read_or_refused(Expression.parse, texts(["3d6+1", "d10 - 2D4", "100d1000", "-7", "d2"], 1000)):
        assert sum(abs(number) for number, _ in dice.groups) <= MOST_DICE
        assert all(2 <= sides <= MOST_SIDES for _, sides in dice.groups)
        assert Expression.parse(str(dice)) == dice


def test_constants_that_add_up_past_six_digits_are_refused():
    assert str(Expression.parse("999998+1")) == "999999"
    with pytest.raises(Refusal, match="the most is 999,999"):
        Expression.parse("999999+1")


def test_any_typed_dice_are_faces_and_read_back():
    for faces in read_or_refused(lambda text: parse_thrown(text, 6), texts(["6 4 1", "6,4;1", '"2"'], 500)):
        assert set(faces) <= {1, 2, 3, 4, 5, 6}
        assert parse_thrown(" ".join(map(str, faces)), 6) == faces


def test_any_whole_number_is_in_its_range():
    numbers = read_or_refused(lambda text: whole_number(text, "it", -5, 99), texts(["12", "+3", "−5"], 500))
    assert set(numbers) <= set(range(-5, 100))


def test_any_new_name_is_one_line_that_stays_as_it_is_and_finds_its_bearer():
    hood = arena().ship("Hood")
    for name in read_or_refused(lambda text: new_name(text, "ship"), texts(NAMES, 1000)):
        assert 0 < len(name) <= LONGEST_NAME
        assert name.splitlines() == [name] == [new_name(name, "ship")]
        assert find(name, [hood.replace(name=f"{name}x"), hood.replace(name=name)], "ship").name == name


@given(st.text())
def test_text_tidies_and_folds_alike_with_its_accents_joined_or_apart(text):
    assert tidy(tidy(text)) == tidy(text)
    assert fold(unicodedata.normalize("NFD", tidy(text))) == fold(text)


def test_any_keyword_is_one_of_its_words():
    assert set(read_or_refused(lambda text: keyword(text, DAYS, "day"), texts(["mon", "T", *DAYS], 300))) == set(DAYS)


@pytest.mark.parametrize("name", option_fields())
def test_any_value_of_an_option_reads_back_as_shown(name):
    for options in read_or_refused(lambda text: Options().changed(name, text), texts(suggestions(name), 40)):
        assert Options().changed(name, options.shown(name)) == options


def test_any_time_and_zone_give_a_week_that_turns():
    now = datetime(2026, 3, 28, tzinfo=UTC)
    times = read_or_refused(lambda text: Schedule().changed(None, text, None), texts(["20:00", "8 pm", "7h30"], 300))
    places = read_or_refused(lambda text: Schedule().changed(None, None, text), texts(["Europe/Oslo", "Knox"], 30))
    assert all(0 < (schedule.next_after(now) - now).total_seconds() <= 169 * 3600 for schedule in times + places)


@given(
    st.integers(0, 6),
    st.integers(0, 23),
    st.integers(0, 59),
    st.sampled_from([*zones.suggestions(""), "UTC+2", "UTC-3:30"]),
)
def test_schedule_reads_back_as_printed(day, hour, minute, zone):
    schedule = Schedule(day=day, at=time(hour, minute), zone=zone)
    assert Schedule().changed(*str(schedule).split(maxsplit=2)) == schedule


def test_any_list_of_ships_names_each_once():
    campaign = arena().campaign
    for ships in read_or_refused(lambda text: ships_listed(campaign, text), texts(["Hood, Gorkon", "ho,Kling"], 200)):
        assert len(set(ships)) == len(ships)
        assert ships_listed(campaign, ", ".join(ship.name for ship in ships)) == ships


def test_any_list_of_names_loses_only_commas_and_spaces():
    assert names_in("Hood,dawn, at sea, ,Épée", NAMES) == ["Hood", "dawn, at sea", "Épée"]
    assert names_in("Hood AND Épée, and Rand & Ajax", NAMES) == ["Hood", "Épée", "Rand", "Ajax"]
    assert names_in("Hood, fire and i", ["Hood", "Fire and Ice"]) == ["Hood", "fire and i"]
    for text in texts(["Hood, Dawn, at Sea, Épée", "Hood,,NCC-1701"], 300):
        names = names_in(text, NAMES)
        assert all(name == name.strip() and name and name in text for name in names)
        assert re.sub(r"[\s,]", "", "".join(names)) == re.sub(r"[\s,]", "", text)


def test_any_crew_reads_back():
    campaign = arena().campaign
    side, samples = campaign.all(Ship)[0].side, ["captain, first officer; xo", "doctor science"]
    for posts in read_or_refused(lambda text: posts_named(campaign, side, text), texts(samples, 200)):
        assert posts_named(campaign, side, ", ".join(posts)) == posts


def test_any_officer_found_is_found_again_by_name():
    table = arena()
    captain = table.officer("Hood/captain")
    samples = ["Hood/captain", captain.name, f"Captain {captain.name}", f"#{captain.id}"]
    for officer in read_or_refused(lambda text: officer_named(table.campaign, text), texts(samples, 200)):
        assert table.officer(officer.name) == officer


@pytest.mark.parametrize(
    ("battle", "target", "fields"),
    [
        (arena, "Hood", (*SHIP_FIELDS, *GAMES["full-thrust"].corrections)),
        (arena, "Hood/captain", OFFICER_FIELDS),
        (arena, "Federation", SIDE_FIELDS),
        (cruiser_arena, "Hood", GAMES["star-cruiser"].corrections),
    ],
    ids=["ship", "officer", "side", "cruiser"],
)
def test_any_correction_is_refused_or_leaves_a_sound_campaign(battle, target, fields):
    values = ["2", "4, -2", "M1 2 Dart 4, -2", "M1 D1", "L1 power", "Dart", "none", "<@1002>", "ensign", "klingon"]
    commands = (Correct(target=target, field=field, value=text) for field in fields for text in texts(values, 25))
    read_or_refused(lambda command: battle().do(command), commands)
