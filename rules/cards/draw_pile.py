"""Drawing threshold cards from a battle's deck."""

from typing import Literal

from rules.cards.event_deck import EventCard, draw_event
from rules.cards.options import CardOptions
from rules.cards.threshold_deck import Card, make_deck
from rules.core.dice.roller import NO_SIDE
from rules.core.draft import Draft
from rules.core.model import Frozen, Record


class DrawPile(Record):
    """The cards that are out of a battle's deck since it was last shuffled. The id is the battle's."""

    kind: Literal["shoe"] = "shoe"
    symbols: tuple[str, ...]
    extra_cards: bool
    turn: int
    out: tuple[int, ...] = ()

    def seen_by(self, side: int | None) -> bool:
        return False  # with sensors on, the cards that are out would tell what a hidden sheet has lost


class Drawn(Frozen):
    card: Card
    root: int
    """The place in the draw of the card that led to this one; for most cards, their own."""
    event: EventCard | None = None


def draw_cards(draft: Draft, symbols: tuple[str, ...], turn: int, cards: int, side: int) -> tuple[Drawn, ...]:
    """Draw this many cards for a ship of this side, and all that they draw in their turn."""
    draw_pile = DrawPile(
        id=draft.battle or 0, symbols=symbols, extra_cards=draft.options.of(CardOptions).extra_cards, turn=turn
    )
    last = draft.find(DrawPile, draw_pile.id)
    unshuffled = last and last.replace(out=()) == draw_pile and draft.options.of(CardOptions).shuffle == "turn"
    out = set(last.out) if last and unshuffled else set()
    deck = make_deck(symbols, draw_pile.extra_cards)
    # A side's own roll would tell it which cards the enemy had drawn.
    hidden_for = NO_SIDE if draft.dice.hidden_for == side else None
    drawn: list[Drawn] = []
    for _ in range(cards):
        root, owed = len(drawn), 1
        while owed and len(drawn) < len(deck):
            if len(out) == len(deck):
                # The draw under way stays out of the reshuffle, so every chain ends.
                out = {earlier.card.number for earlier in drawn}
            left = [card for card in deck if card.number not in out]
            card = draft.dice.pick(left, "threshold card", hidden_for)
            out.add(card.number)
            event = draw_event(draft) if card.special == "event" else None
            drawn.append(Drawn(card=card, root=root, event=event))
            owed += card.draws - 1
    if draft.battle:
        draft.put(draw_pile.replace(out=tuple(sorted(out))))
    return tuple(drawn)
