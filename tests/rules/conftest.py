"""Loaded dice and stacked decks, for the rolls that nobody can type in."""

import pytest

from rules.cards import draw_pile
from rules.cards.threshold_deck import Card
from rules.core.dice import rolls as dice_rolls


@pytest.fixture
def load(monkeypatch):
    """`load(6, 4)` makes the bot's next rolls 6 and 4, and every one after them 1."""

    def load(*faces):
        left, honest = list(faces), load.honest

        def roll(secret, stream, n, sides):
            if stream.startswith("whim:"):
                return honest(secret, stream, n, sides)
            return left.pop(0) if left else 1

        monkeypatch.setattr(dice_rolls, "roll", roll)

    load.honest = dice_rolls.roll
    return load


@pytest.fixture
def ones(load):
    """The bot rolls nothing but 1s: no system fails, nobody is hurt, nobody is promoted."""
    load()


@pytest.fixture
def stack(monkeypatch, ones):
    """Puts these cards on top of a deck of blanks. A card is a special's name, or rows such as `A,B/Thrust`."""

    def card(number, text):
        if text in ("no effect", "draw 2", "draw 3", "event"):
            return Card(number=number, special=text)
        padding = ["Ortillery", "Minelayer", "Wave gun", "Nova cannon"]
        return Card(number=number, rows=tuple(tuple([*row.split(","), *padding][:5]) for row in text.split("/")))

    def stack(*cards, blanks=10):
        deck = tuple(card(n, text) for n, text in enumerate([*cards, *["no effect"] * blanks], 1))
        monkeypatch.setattr(draw_pile, "make_deck", lambda symbols, extra_cards: deck)

    return stack
