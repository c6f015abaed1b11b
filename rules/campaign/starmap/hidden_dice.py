"""The season's own dice secret, which is revealed only when the campaign ends, and the rolls made under it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rules.core.dice.roller import NO_SIDE, SEASON
from rules.core.draft import Draft

LABEL = "the season"
T = TypeVar("T")


@contextmanager
def _under_the_season(draft: Draft) -> Iterator[None]:
    outer, draft.dice.battle = draft.dice.battle, SEASON
    try:
        yield
    finally:
        draft.dice.battle = outer


def hidden_die(draft: Draft, why: str) -> int:
    with _under_the_season(draft):
        return draft.dice.draw(6, why, hidden_for=NO_SIDE)


def hidden_pick(draft: Draft, items: Sequence[T], why: str, side: int) -> T:
    with _under_the_season(draft):
        return draft.dice.pick(items, why, hidden_for=side)


def ai_random(draft: Draft, about: str) -> float:
    """From 0 up to 1: the computer's own taste, which nobody can work out while the season lasts."""
    with _under_the_season(draft):
        return draft.dice.pick_unrecorded(range(1000), about) / 1000
