"""Events of damage and craft as format 2 stored them."""

import pytest

from bot.messages.render import render
from rules.core.model import KINDS
from rules.core.upgrades import upgraded

HOOD = {"what": "ship", "id": 7, "name": "Hood"}
HIT = {"kind": "damage-taken", "by": None, "cause": "a mine", "points": 5, "rows": [], "parties_lost": 0}
ROLL = {"kind": "threshold-rolled", "need": 6, "dice": [{"system": "A1", "die": 2}]}
CARD = {"kind": "event-befell", "name": "Leak", "text": "it leaks"}
DURATIONS = ("from next turn", "next turn", "the next 3 turns", "this turn", "this turn and 2 more turns")
CHECKS = ("threshold 1", "thresholds 2 and 3", "core systems", "EMP burst")


def opened(stored):
    stored = upgraded(stored, 2)
    return KINDS[stored["kind"]].model_validate(stored)


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (HIT | {"on_armour": 0, "condition": "Hull 11/16"}, "takes 5 damage from a mine: Hull 11/16."),
        (HIT | {"on_armour": 2, "condition": "Hull 9/12, armour 0/2"}, "(2 on armour): Hull 9/12, armour 0/2."),
        *((ROLL | {"what": what}, f"Hood, {what} (lost on") for what in CHECKS),
        ({"kind": "cards-drawn", "what": "emergency thrust", "cards": [], "ftl_explosion": False}, "emergency thrust:"),
        ({"kind": "systems-lost", "systems": ["Drive (thrust 2 of 4)", "A1"]}, "loses Drive (thrust 2 of 4) and A1."),
        (CARD, "it leaks."),
        *((CARD | {"duration": duration}, f"it leaks ({duration}).") for duration in DURATIONS),
    ],
)
def test_an_old_event_reads_as_it_did(stored, words):
    assert words in render(opened(stored | {"ship": HOOD})).text


def test_an_old_roll_of_craft_keeps_its_words_its_ship_and_its_audience():
    roll = {"kind": "skirmish", "who": "Kang Bay1", "deed": "attacks Hood", "dice": [4, 1], "need": 4}
    event = opened(roll | {"result": "1 damage", "about": [HOOD], "audience": {"sides": [2]}})
    assert render(event).text == "🚀 Kang Bay1 attacks Hood (4 1, needing 4+): 1 damage."
    assert ([ref.id for ref in event.refs()], event.audience.sides) == ([7], (2,))
