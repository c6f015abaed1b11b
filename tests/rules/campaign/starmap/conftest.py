import pytest

from rules.core.dice import rolls as dice_rolls
from rules.core.dice.roller import NO_SIDE, hidden_stream


@pytest.fixture
def hidden(monkeypatch):
    """`hidden(4)` makes 4 the next roll that no side sees. One more roll than was given is an error."""
    left, honest = [], dice_rolls.roll

    def roll(secret, stream, n, sides):
        return left.pop(0) if stream == hidden_stream(NO_SIDE) else honest(secret, stream, n, sides)

    monkeypatch.setattr(dice_rolls, "roll", roll)
    yield lambda *faces: left.extend(faces)
    assert left == []
