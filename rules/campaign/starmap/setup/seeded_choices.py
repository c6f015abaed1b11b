"""Choices that follow from a seed alone, and use none of a campaign's dice."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

from rules.core.dice.rolls import roll

T = TypeVar("T")


class SeededChoices:
    def __init__(self, seed: int | str) -> None:
        self._secret, self._drawn = sha256(str(seed).encode()).digest(), count()

    def pick(self, items: Sequence[T]) -> T:
        return items[roll(self._secret, "map", next(self._drawn), len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.pick(range(len(left)))) for _ in items]

    def fraction(self) -> float:
        """From 0 up to 1."""
        return self.pick(range(1000)) / 1000
