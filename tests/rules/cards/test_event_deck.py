from collections import Counter

import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.files.load import Load
from rules.cards.event_deck import draw_event, stock_cards
from rules.core.draft import Draft
from rules.fullthrust.commands.cards import DrawEvent
from rules.fullthrust.events import EventCardApplied
from tests.table import UMPIRE, Table, duel, events

KEPT = ["Pre-cognition", "Miracle Worker", "Sensor Wizard", "Marksman", "Helmsman", "Chief Engineer"]
COUNTS = {
    "Reactor Hit": 1,
    **dict.fromkeys(["Computer Down", "Fire Control Failure", "Thruster Control Failure", "Coolant Leak"], 2),
    **dict.fromkeys(["Bridge Hit", "Yellow Streak", "Paranoia", "Mutiny", "Sabotage"], 2),
    **dict.fromkeys(["Shields Down", "Virus Attack"], 2),
    **dict.fromkeys(["Fuel Tank Hit", "Magazine Hit", "Hull Breach", *KEPT], 3),
}


def test_fifty_draws_give_all_21_events_in_their_numbers_and_then_the_deck_starts_again():
    table = Table()
    draft = Draft(table.campaign, UMPIRE, table.now, table.entropy)
    for _ in range(2):
        assert Counter(draw_event(draft).name for _ in range(50)) == COUNTS
    assert (len(COUNTS), sum(COUNTS.values())) == (21, 50)


def test_six_events_are_kept():
    assert {card.name for card in stock_cards() if card.kept} == set(KEPT)


def test_a_used_card_stays_out_from_one_battle_to_the_next():
    table = duel()
    table.do(Load(text='event = [{name = "shields down"}, {name = "MUTINY"}, {name = "Reactor Hit", cards = 0}]'))
    names = []
    for _ in range(2):
        entry = table.do(DrawEvent(ship="Hood"))
        names.append((entry.rolls[0].sides, events(entry, EventCardApplied)[0].name))
        table.do(EndBattle())
        table.fight()
    assert [left for left, _ in names] == [2, 1]
    assert {name for _, name in names} == {"Shields Down", "Mutiny"}


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ('{name = "Tribbles"}', "needs a `text`"),
        ('{name = "Mutiny", turns = 3}', "built-in event"),
        ('{name = "Mutiny", cards = 0}', "has 0 cards"),
        ('{name = "Mutiny", card = 2}', "did you mean cards?"),
    ],
)
def test_a_bad_event_deck_is_refused_with_its_cause(events, cause):
    assert cause in Table().refused(Load(text=f"event = [{events}]"))
