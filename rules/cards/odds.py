"""The chance that cards from a freshly shuffled deck hit each symbol once, twice and so on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import perm

from rules.cards.threshold_deck import Card
from rules.core.dice.rolls import roll

MOST_COUNTED = 3
"""Every order of up to this many cards with rows is counted. Four would be 94 million."""
SAMPLES = 4000
Hit = tuple[str, int]
"""A symbol, and which of the hits on it this is, from 1."""

_Face = tuple[tuple[int, ...], ...]
_Room = tuple[int, ...]
"""How many more hits each symbol can take."""
_Chances = dict[tuple[int, int], float]
"""By a symbol's index and its room before the hit."""


@dataclass(frozen=True)
class CardOdds:
    chances: tuple[Mapping[Hit, float], ...]
    """For each size of draw."""
    exact: bool


def card_odds(deck: Sequence[Card], room: Mapping[str, int], sizes: Sequence[int] = (1, 2, 3)) -> CardOdds:
    """`room` is how many hits each symbol can take, spelt as on the cards.

    A hit falls on one card or another and never on both, so its chances on the first card with rows,
    the second and so on add up. Special cards only settle how many of those are read.
    """
    symbols, start = list(room), tuple(room.values())
    index = {symbol: n for n, symbol in enumerate(symbols)}
    faces = [tuple(tuple(index[s] for s in row if s in index) for row in card.rows) for card in deck if card.rows]
    lengths = [cards_read(deck, cards) for cards in sizes]
    longest = max(lengths[-1])
    by_place = [*_counted(faces, start), *_sampled(faces, start, longest)]
    draws = []
    for length in lengths:
        chances: dict[Hit, float] = defaultdict(float)
        for place, hits in enumerate(by_place, 1):
            reached = sum(chance for read, chance in length.items() if read >= place)
            for (symbol, left), chance in hits.items():
                chances[symbols[symbol], start[symbol] - left + 1] += reached * chance
        draws.append(dict(chances))
    return CardOdds(tuple(draws), exact=longest <= MOST_COUNTED)


def cards_read(deck: Sequence[Card], cards: int) -> dict[int, float]:
    """The chance that a draw of this many, with all its chains, turns up each number of cards with rows."""
    kinds = Counter((bool(card.rows), card.draws) for card in deck)

    @cache
    def onward(owed: int, left: tuple[int, ...]) -> dict[int, float]:
        if not owed or not any(left):
            return {0: 1.0}
        chances: dict[int, float] = defaultdict(float)
        for n, (has_rows, draws) in enumerate(kinds):
            if left[n]:
                share = left[n] / sum(left)
                for read, chance in onward(owed + draws - 1, (*left[:n], left[n] - 1, *left[n + 1 :])).items():
                    chances[read + has_rows] += share * chance
        return dict(chances)

    return onward(cards, tuple(kinds.values()))


def _read(face: _Face, room: list[int]) -> list[tuple[int, int]]:
    """The hits, which are also taken from `room`."""
    hits = []
    for row in face:
        for symbol in row:
            if left := room[symbol]:
                hits.append((symbol, left))
                room[symbol] = left - 1
                break
    return hits


def _counted(faces: Sequence[_Face], start: _Room) -> Iterator[_Chances]:
    """Draws that leave the ship alike are read together, since they differ only in which cards are out."""
    draws: dict[_Room, list[tuple[int, ...]]] = {start: [()]}
    for place in range(1, min(MOST_COUNTED, len(faces)) + 1):
        ways: dict[tuple[int, int], int] = defaultdict(int)
        longer: dict[_Room, list[tuple[int, ...]]] = defaultdict(list)
        for room, alike in draws.items():
            free = [len(alike)] * len(faces)
            for draw in alike:
                for card in draw:
                    free[card] -= 1
            for card, face in enumerate(faces):
                after = list(room)
                for hit in _read(face, after):
                    ways[hit] += free[card]
                if place < MOST_COUNTED:
                    longer[tuple(after)] += [(*draw, card) for draw in alike if card not in draw]
        yield {hit: n / perm(len(faces), place) for hit, n in ways.items()}
        draws = longer


def _sampled(faces: Sequence[_Face], start: _Room, longest: int) -> list[_Chances]:
    """For the places past those counted. The shuffles are fixed, so one question always gets one answer."""
    if longest <= MOST_COUNTED:
        return []
    tallies: list[Counter[tuple[int, int]]] = [Counter() for _ in range(longest)]
    for sample in range(SAMPLES):
        room, left = list(start), list(faces)
        for place, tally in enumerate(tallies):
            tally.update(_read(left.pop(roll(b"odds", str(sample), place, len(left)) - 1), room))
    return [{hit: n / SAMPLES for hit, n in tally.items()} for tally in tallies[MOST_COUNTED:]]
