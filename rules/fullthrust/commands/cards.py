"""Commands about cards: one check alone, playing a kept card, and an event at the umpire's will."""

from typing import ClassVar, Literal

from rules.battle.agenda import perform
from rules.battle.battle import end_preparations, enter_as_reporter, fighting_ship, is_refereed, require_active
from rules.battle.events import Reported
from rules.cards.event_deck import deck_of, draw_event, stock_cards
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.names import find
from rules.core.refusal import Refusal
from rules.core.ships import ship_named
from rules.fullthrust.damage.hits import ApplyEventCard, ThresholdCheck
from rules.fullthrust.damage.kept_cards import kept_card, play_card
from rules.fullthrust.damage.threshold_checks import Threshold
from rules.fullthrust.order import PlayedCard
from rules.fullthrust.orders.entry import order_card
from rules.fullthrust.ship import ship_state_of


def require_check(check: int) -> None:
    if check not in (1, 2, 3):
        raise Refusal(f"`check` is 1, 2 or 3, not {check}. Any later threshold is the same as the third.")


class DrawThreshold(Command):
    kind: Literal["draw-threshold"] = "draw-threshold"
    ship: str
    check: int
    dice: str | None = None
    seen: int | None = None
    """When repeating a check: how many the ship had made when its author agreed to that."""

    def apply(self, draft: Draft) -> None:
        ship = ship_named(draft.view(), self.ship)
        enter_as_reporter(draft, ship, "make it take a threshold check")
        made = ship_state_of(draft, ship).checks_made
        require_check(self.check)
        thrown = draft.thrown(self.dice)
        if self.check in made and self.seen != len(made):
            raise NeedsConfirmation(
                f"{ship.name} has already made threshold check {self.check}. Make it again?",
                "Draw again",
                self.replace(ship=f"#{ship.id}", seen=len(made)),
            )
        end_preparations(draft)
        perform(
            draft, ThresholdCheck(thresholds=(Threshold(ship=ship.id, by=None, rows=(self.check,)),)), thrown=thrown
        )
        if draft.battle:
            draft.emit(Reported())


class PlayCard(Command):
    kind: Literal["play-card"] = "play-card"
    sealed: ClassVar[bool] = True
    ship: str
    card: str

    def apply(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        card = kept_card(draft.view(), ship, self.card)
        if is_refereed(draft, ship):
            order_card(draft, ship, PlayedCard(card=card.name))
        else:
            play_card(draft, ship, card)


class DrawEvent(Command):
    """The next card of the event deck, or an event that the umpire names, which leaves the deck alone."""

    kind: Literal["draw-event"] = "draw-event"
    ship: str
    card: str | None = None
    dice: str | None = None
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("draw an event at will")
        ship = ship_named(draft.view(), self.ship)
        require_active(ship)
        ship_state_of(draft, ship)
        draft.enter(ship.battle)
        thrown = draft.thrown(self.dice)
        known = {card.name: card for card in (*deck_of(draft).cards, *stock_cards())}
        card = find(self.card, known.values(), "event") if self.card else draw_event(draft)
        perform(draft, ApplyEventCard(ship=ship.id, by=None, card=card), thrown=thrown)
        draft.give_reason(self.reason)

    def summary(self) -> str:
        """Without the card, which may be one that the ship keeps to itself."""
        return Command.summary(self.replace(card=None))
