"""Playing the event cards that a ship has kept."""

from rules.core.draft import Draft
from rules.core.names import find, matching
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.mishaps import Hand, effect_of
from rules.fullthrust.vessel import Vessel
from rules.thresholds.event_deck import EventCard


def kept_card(view: View, ship: Ship, typed: str) -> EventCard:
    """Looked up in the author's view, so an umpire of another side learns nothing of the hand."""
    hand = view.find(Hand, ship.id)
    if hand is None and view.side != ship.side:
        raise Refusal(f"The cards that {ship.name} keeps are sealed: only its own side can play them.")
    if hand is None:
        raise Refusal(f"{ship.name} keeps no card.")
    return find(
        typed if matching(typed, hand.cards) else typed.replace("_", " "), hand.cards, f"card kept by {ship.name}"
    )


def play_card(draft: Draft, ship: Ship, card: EventCard) -> None:
    hand = draft.get(Hand, ship.id)
    cards = list(hand.cards)
    cards.remove(card)
    if cards:
        draft.update(hand, cards=tuple(cards))
    else:
        draft.drop(Hand, ship.id)
    draft.put(draft.get(Vessel, ship.id).having(effect_of(card, turns=max(1, card.turns))))
    draft.announce(f"{ship.name} plays {card.name}: {card.text}.", ship.ref)
