"""The event deck: one for the whole campaign, whose used cards stay out until none is left."""

from collections import Counter
from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.core import data
from rules.core.draft import Draft
from rules.core.files.decoding import Name, Text, UserFileModel, read_as
from rules.core.model import Frozen, Record
from rules.core.names import slug
from rules.core.refusal import Refusal
from rules.core.state import Campaign


class EventCard(Frozen):
    name: str
    text: str
    kept: bool = False
    turns: int = 1
    """How long it stays in effect, unless it has a rule of its own for that."""

    @property
    def id(self) -> str:
        return slug(self.name)


class EventDeck(Record):
    """The umpire's own mix, with a card for each copy."""

    kind: Literal["event-deck"] = "event-deck"
    lasts: ClassVar[bool] = True
    cards: tuple[EventCard, ...] = Field(min_length=1)


class UsedEvent(Record):
    """A record for each draw, so that undoing one battle's draw leaves another's alone."""

    kind: Literal["used-event"] = "used-event"
    deck: int
    round: int
    name: str

    def seen_by(self, side: int | None) -> bool:
        return False  # what is left in the deck would tell which cards were kept


class _Listed(UserFileModel):
    name: Name
    cards: int = Field(1, ge=0, le=100)
    text: Annotated[Text, Field(max_length=300)] | None = None
    kept: bool = False
    turns: int = Field(1, ge=0, le=100)


class _Mix(UserFileModel):
    event: tuple[_Listed, ...] = Field(max_length=200)


@cache
def stock_cards() -> tuple[EventCard, ...]:
    return _cards(data.table("events"), {})


def read_events(document: Any) -> tuple[EventCard, ...]:
    """A name of ours is our event, in the number given. Any other is text only, and needs that text."""
    return _cards(document, {card.id: card for card in stock_cards()})


def _cards(document: Any, known: dict[str, EventCard]) -> tuple[EventCard, ...]:
    cards: list[EventCard] = []
    for event in read_as(_Mix, document, "In the event deck").event:
        card = known.get(slug(event.name))
        if card and event.model_fields_set - {"name", "cards"}:
            raise Refusal(f"{card.name} is a built-in event: give only its `cards`, or give yours another name.")
        if not card and not event.text:
            raise Refusal(f"{event.name} is not a built-in event, so it needs a `text` that says what happens.")
        card = card or EventCard(name=event.name, text=event.text or "", kept=event.kept, turns=event.turns)
        cards += [card] * event.cards
    if not 0 < len(cards) <= 1000:
        raise Refusal(f"That event deck has {len(cards)} cards; it needs 1 to 1000.")
    return tuple(cards)


def deck_of(campaign: Campaign) -> EventDeck:
    loaded = campaign.all(EventDeck)
    return loaded[-1] if loaded else EventDeck(id=0, cards=stock_cards())


def draw_event(draft: Draft) -> EventCard:
    """The roll is hidden, since the card may be one that the side keeps to itself."""
    deck = deck_of(draft)
    used = [event for event in draft.all(UsedEvent) if event.deck == deck.id]
    round = max((event.round for event in used), default=0)
    out = Counter(event.name for event in used if event.round == round)
    left = []
    for card in deck.cards:
        out[card.name] -= 1
        if out[card.name] < 0:
            left.append(card)
    if not left:
        round, left = round + 1, list(deck.cards)
    card = draft.dice.pick_unseen(left, "event card")
    # Not a new id of the campaign's, since the gap would tell of a hidden draw.
    id = 1 + max((event.id for event in draft.all(UsedEvent)), default=0)
    draft.put(UsedEvent(id=id, deck=deck.id, round=round, name=card.name))
    return card
