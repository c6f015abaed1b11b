"""The event cards that a ship has kept, and playing them."""

from typing import Literal

from rules.cards.event_deck import EventCard, stock_cards
from rules.core.draft import Draft
from rules.core.model import Sealed
from rules.core.names import find, matching
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.events import KeptCardPlayed
from rules.fullthrust.ship import Effect, FullThrustShip


class KeptCards(Sealed):
    """The event cards that a ship keeps until it plays them or the battle ends. The id is the ship's."""

    kind: Literal["hand"] = "hand"
    cards: tuple[EventCard, ...]


def effect_of(card: EventCard, **timing: int | None) -> Effect:
    """An umpire's own event is only ever text, whatever it is called."""
    id = card.id if card in stock_cards() else "own-event"
    return Effect(id=id, text=f"{card.name}: {card.text}").replace(**timing)


def kept_card(view: View, ship: Ship, typed: str) -> EventCard:
    """Looked up in the author's view, so an umpire of another side learns nothing of them."""
    kept = view.find(KeptCards, ship.id)
    if kept is None and view.side != ship.side:
        raise Refusal(f"The cards that {ship.name} keeps are sealed: only its own side can play them.")
    if kept is None:
        raise Refusal(f"{ship.name} keeps no card.")
    return find(
        typed if matching(typed, kept.cards) else typed.replace("_", " "), kept.cards, f"card kept by {ship.name}"
    )


def play_card(draft: Draft, ship: Ship, card: EventCard) -> None:
    kept = draft.get(KeptCards, ship.id)
    cards = list(kept.cards)
    cards.remove(card)
    if cards:
        draft.update(kept, cards=tuple(cards))
    else:
        draft.drop(KeptCards, ship.id)
    draft.put(draft.get(FullThrustShip, ship.id).having(effect_of(card, turns=max(1, card.turns))))
    draft.emit(KeptCardPlayed(ship=ship.ref, name=card.name, text=card.text))
