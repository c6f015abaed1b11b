"""The sentences that formats 1 and 2 stored about officers and in gazettes read as they did."""

import pytest

from bot.messages.news.deeds import deed_text
from bot.messages.news.text import news_line, sentence
from bot.messages.render import render
from rules.core.events import Event, Ref
from rules.core.model import load_tagged
from rules.core.upgrades import upgraded
from rules.officers import deeds
from rules.officers.officer import Officer

KIRK = {"what": "officer", "id": 3, "name": "Captain Kirk"}
HOOD = Ref(what="ship", id=9, name="Hood")


def old_event(**stored):
    return load_tagged(Event, upgraded(stored, 2))


def old_line(text, mark):
    officer = {"kind": "officer", "id": 3, "name": "Kirk", "side": 1, "rank": "ensign", "fields": ["doctor"]}
    return Officer.model_validate(
        upgraded(officer | {"service": [{"week": 4, "text": text, "mark": mark}]}, 2)
    ).service[0]


@pytest.mark.parametrize(
    ("text", "mark", "what"),
    [
        ("Entered the service as Ensign.", None, "enlisted"),
        ("Reached level 12.", None, "level"),
        ("Promoted to Lt. Commander.", "honour", "promoted"),
        ("Awarded 1 point.", "honour", "awarded"),
        ("Awarded 2 points: Lost with {0}: a ballad.", "honour", "awarded"),
        ("Retired with honour.", "honour", "retired"),
        ("Killed in action aboard U.S.S. Hood.", "death", "killed"),
        ("Lost with Hood over Vega.", "death", "killed"),
        ("Killed on the mission First Contact.", "death", "killed"),
        ("Assassinated by Kor.", "death", "killed"),
        ("Joined Hood as Captain.", None, "stored"),
        ("Fell down a lift shaft.", "death", "stored"),
    ],
)
def test_a_line_of_service_keeps_its_words_and_its_mark(text, mark, what):
    line = old_line(text, mark)
    assert (line.week, deed_text(line.deed), line.mark, line.deed.what) == (4, text, mark, what)


def test_a_death_is_matched_to_its_ship_by_id_or_if_it_is_old_by_name():
    twin = HOOD.replace(id=10)
    new, old = deeds.Killed(cause="wreck", ship=HOOD), old_line("Lost with Hood.", "death").deed
    assert [deeds.is_loss_with(new, ship) for ship in (HOOD.replace(name="Rodney"), twin)] == [True, False]
    assert [deeds.is_loss_with(old, ship) for ship in (HOOD, HOOD.replace(name="Rodney"))] == [True, False]


def test_a_secret_ship_hides_its_own_lines_and_not_those_of_a_ship_with_a_longer_name():
    other = Ref(what="ship", id=10, name="Hood II")
    assert [deeds.reveals(deeds.Joined(ship=ship, post=None), [HOOD], []) for ship in (HOOD, other)] == [True, False]
    assert deeds.reveals(old_line("Joined Hood as Captain.", None).deed, [HOOD], [])


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (
            {"kind": "promoted", "side": "Fed", "rank": "Admiral", "posting": "They take a desk at Starfleet."},
            "is promoted to **Admiral**. They take a desk at Starfleet.",
        ),
        (
            {
                "kind": "promoted",
                "side": "Fed",
                "rank": "Captain",
                "posting": "The temporary command is now their own.",
            },
            "**Captain**. The temporary command is now their own.",
        ),
        (
            {"kind": "died", "cause": "Lost with Hood", "side": "Fed", "points": 2, "joined_week": 1, "farewell": ""},
            "is dead. Lost with Hood. In service since week 1",
        ),
    ],
)
def test_what_happened_to_an_officer(stored, words):
    assert words in render(old_event(officer=KIRK, **stored)).text


@pytest.mark.parametrize("why", ["from the pool, which has 3 left", "the last of the pool", "awarded by the umpire"])
def test_where_points_came_from(why):
    gain = {"officer": KIRK, "gained": 1, "points": 11, "level": 1}
    assert render(old_event(kind="points-gained", why=why, ship=None, gains=[gain])).text.startswith(f"Points {why}:")


@pytest.mark.parametrize(
    ("die", "result"), [(2, "no promotion"), (6, "promotion"), (6, "a Captain needs 30 points, so the chance is lost")]
)
def test_a_roll_for_promotion(die, result):
    roll = old_event(kind="throw", subject=KIRK, what="reaches level 2", die=die, need=6, result=result)
    assert roll.kind == "promotion-rolled"
    assert render(roll).text == f"🎲 Captain Kirk reaches level 2: rolled **{die}**, needing 6; {result}."


def test_a_gazette_keeps_its_headings_and_lines():
    lines = {"Battles": "Battle 1: A defeated B in 2 turns.", "Dockyard": "Hood: as new.", "Housekeeping": "Fit: Kirk."}
    sections = [{"title": title, "lines": [line]} for title, line in lines.items()]
    gazette = old_event(
        kind="gazette", campaign="Zone", week=1, sections=sections, standings=[], owed=[], due="2026-01-11T20:00:00Z"
    )
    assert [sentence(item) for section in gazette.sections for item in section.items] == list(lines.values())
    assert [news_line(gazette.on(topic)[0]).subject for topic in ("battles", "dockyard")] == ["Battle 1", None]
    assert "**Dockyard**\n- Hood: as new." in render(gazette).text


def test_the_end_of_a_season_keeps_its_verdict_and_honours():
    closed = {"kind": "campaign-closed", "name": "Zone", "weeks": 3, "standings": []}
    text = render(old_event(**closed, verdict="A wins.", honours=["Most honoured: Kirk."])).text
    assert ("**A wins.**" in text, "- Most honoured: Kirk." in text) == (True, True)
    assert old_event(**closed, verdict="", honours=[]).verdict is None
