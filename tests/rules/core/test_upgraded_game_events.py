"""FASA and Star Cruiser events as format 2 stored them."""

import pytest

from bot.messages import entries
from rules.core.events import Event
from rules.core.model import load_tagged
from rules.core.upgrades import upgraded
from rules.fasa.ship import CrewChange

HOOD = {"what": "ship", "id": 4, "name": "Hood"}


def old(**stored):
    return load_tagged(Event, upgraded(stored, 2))


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (
            {"kind": "rolled-under", "what": "aim", "sides": 100, "die": 7, "need": 45, "result": "on its mark"},
            "🎲 Hood aim: rolled 7 on a d100, needing 1-45; on its mark.",
        ),
        (
            {
                "kind": "struck",
                "cause": "B1",
                "side": 2,
                "points": 9,
                "shield": 4,
                "dice": [2],
                "harm": "B2 is damaged",
            },
            "B1, 9 on shield 2 of Hood: the shield stops 4; 5 through; location 2; B2 is damaged.",
        ),
        (
            {"kind": "tally", "hits": 1, "shots": 2, "condition": "Superstructure 3/9"},
            "🎯 1 hit in 2 shots. Hood: Superstructure 3/9.",
        ),
    ],
)
def test_fasas_sentences_become_notices(stored, words):
    notice = old(ship=HOOD, **stored)
    assert (notice.text, [ref.id for ref in notice.refs()]) == (words, [4])


def test_a_crews_notes_become_changes():
    texts = ("Gained 15 points.", "Failed to save gunnery, for one battle.")
    texts += ("Lost sensors, repairs and gunnery for good, at 71% casualties.",)
    ship = upgraded({"kind": "starship", "crew": {"notes": [{"week": 3, "text": text} for text in texts]}}, 2)
    assert [CrewChange(**change) for change in ship["crew"]["changes"]] == [
        CrewChange(week=3, what="gained", number=15),
        CrewChange(week=3, what="not-saved", perks=("gunnery",)),
        CrewChange(week=3, what="lost", perks=("sensors", "repairs", "gunnery"), number=71),
    ]


def test_laser_fire_reads_as_it_did():
    results = ["stopped by armour (2)", "L1 knocked out (8)", "critical, 4 to the hull (10)", "2 to the hull (3)"]
    shots = [{"tag": "L1", "result": result} for result in (*results, "one destroyed", "")]
    parties = {"firer": "a flight of 2 Dart", "target": "Hood", "about": [HOOD]}
    fired = old(kind="lasers-fired", distance=1, opportunity=False, shots=shots, **parties)
    headline, dice = entries.render(fired).text.split("\n> ")
    assert headline == "🎯 **A flight of 2 Dart** fires on **Hood** at range 1: **5 hits**."
    assert dice == " · ".join(f"L1: {result}" for result in (*results, "one destroyed", "a miss"))
