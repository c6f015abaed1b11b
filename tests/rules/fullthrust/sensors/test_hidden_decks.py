"""With sensors on, threshold cards tell nothing of another ship's systems."""

import pytest

from rules.cards.draw_pile import DrawPile
from rules.core.dice.roller import Roller
from rules.fullthrust.events import CardsDrawn
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.table import events


def cards_against(design, **options):
    table = arena(hood(), gorkon(design), thresholds="cards", **options)
    (drawn,) = events(table.hit("Hood", 6, by="Gorkon"), CardsDrawn)
    return [read.card for read in drawn.cards], table.campaign.all(DrawPile)


@pytest.mark.parametrize("deck", ["fitted", "stock"])
def test_a_ships_cards_are_the_same_whatever_an_unscanned_enemy_carries(monkeypatch, deck):
    monkeypatch.setattr(Roller, "pick", lambda self, cards, *why: cards[60])
    cards, shoes = cards_against("Gunboat", sensors="on", deck=deck)
    assert (cards, shoes) == cards_against("Barge", sensors="on", deck=deck)
    assert (bool(cards), shoes) == (True, [])


def test_with_sensors_off_one_fitted_deck_serves_the_battle():
    _, (draw_pile,) = cards_against("Gunboat", deck="fitted")
    assert "Needle beam" in draw_pile.symbols
