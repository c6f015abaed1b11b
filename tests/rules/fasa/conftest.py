import pytest

from rules.core.dice import rolls as dice_rolls

HONEST = dice_rolls.roll


@pytest.fixture(autouse=True)
def sixes(monkeypatch):
    """The bot rolls nothing but 6s: a shot at short range hits, and what gets through finds the superstructure."""
    monkeypatch.setattr(dice_rolls, "roll", lambda secret, stream, n, sides: min(6, sides))


@pytest.fixture
def honest(sixes, monkeypatch):
    monkeypatch.setattr(dice_rolls, "roll", HONEST)
