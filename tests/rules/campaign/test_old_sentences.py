"""What format 2 stored of proposals, new ships and briefings reads as it did."""

import pytest

from bot.messages.render import render
from rules.core.events import Event
from rules.core.model import Record, load_tagged
from rules.core.upgrades import upgraded

DUE = "2026-01-01T00:00:00Z"


def post(stored):
    return render(load_tagged(Event, upgraded(stored, 2)))


@pytest.mark.parametrize("agree", ["Accept", "Confirm undo"])
def test_proposal_keeps_its_words_and_its_button(agree):
    shown = post({"kind": "proposed", "proposal": 4, "text": "bob asks.", "agree": agree, "due": DUE, "calls": [7]})
    assert shown.text.startswith("🤝 bob asks.\n")
    assert shown.buttons[0].label == agree


def test_open_proposal_keeps_its_words():
    motion = {"kind": "taking-back", "entry": 3, "through": 3}
    old = {"kind": "proposal", "id": 4, "mover": {"id": 1, "name": "bob"}, "sides": [2], "text": "bob asks."}
    assert render(load_tagged(Record, upgraded(old | {"due": DUE, "motion": motion}, 2)).request).text == "bob asks."


@pytest.mark.parametrize(
    "remark",
    [
        "",
        "12 points in its pool to share.",
        "Klingon has 40 points of its allowance left, so the ship is crewed from the reserve: 0 of 5 berths filled.",
    ],
)
def test_new_ship_keeps_its_remark(remark):
    ship = {"what": "ship", "id": 3, "name": "Gorkon"}
    old = {"kind": "commissioned", "ship": ship, "side": "Klingon", "design": "Scout", "points": 50, "crew": []}
    assert post(old | {"condition": "Hull 2/2", "remark": remark}).text.endswith(f"Hull 2/2. {remark}".strip())


@pytest.mark.parametrize("text", ["Scenario: Duel.", "Scenario: Duel. Two ships. One leaves."])
def test_briefing_is_known_by_its_kind(text):
    stored = {"kind": "notice", "text": text, "about": [], "audience": None}
    assert upgraded(dict(stored), 2)["name"] == "Duel"
    assert post(stored).text == text


@pytest.mark.parametrize(("game", "has_pool"), [("fasa", False), ("full-thrust", True), ("star-cruiser", True)])
def test_only_a_fasa_ship_has_no_pool(game, has_pool):
    old = {"kind": "ship", "id": 3, "name": "A", "side": 1, "owner": None, "game": game, "design": "B"}
    assert load_tagged(Record, upgraded(old | {"points": 1, "mass": 1, "berths": 0}, 2)).has_pool is has_pool


@pytest.mark.parametrize(
    "why", ["Gorkon exploded", "Gorkon left with no weapon", "Gorkon left with no thrust and no FTL"]
)
def test_points_earned_keep_their_cause(why):
    old = {"kind": "points-earned", "ship": {"what": "ship", "id": 3, "name": "Hood"}, "points": 1, "pool": 4}
    assert post(old | {"why": why}).text == f"Hood earns 1 point: {why}. Its pool is 4."


def test_closed_battle_keeps_its_verdict_and_its_commendations():
    deeds = [{"officer": {"what": "officer", "id": 5, "name": "Kor"}, "what": "threw 3 sixes"}]
    old = {"kind": "battle-closed", "name": "Duel", "turns": 2, "winner": None, "outcomes": [], "deeds": deeds}
    text = post(old | {"why": "Nobody won."}).text
    assert "after 2 turns. Nobody won." in text
    assert "Kor threw 3 sixes" in text


def test_question_keeps_its_label_and_its_payer():
    question = {"number": 1, "ship": {"what": "ship", "id": 3, "name": "Hood"}, "action": "save-system", "price": 2}
    question |= {"label": "Save A1", "payer": "Ensign Kim, 3/4 actions"}
    shown = post({"kind": "decision-asked", "decision": 9, "player": 7, "due": DUE, "questions": [question]})
    assert "Hood: Save A1, for 2 of Ensign Kim's 3 actions" in shown.text
    assert shown.buttons[0].label == "Save A1"


@pytest.mark.parametrize(("game", "has_label"), [("full-thrust", True), ("star-cruiser", False)])
def test_only_a_full_thrust_ship_has_a_label(game, has_label):
    assert upgraded({"kind": "ship", "game": game}, 2)["has_label"] is has_label
