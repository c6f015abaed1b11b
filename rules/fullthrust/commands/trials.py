"""A threshold check and a hail, as trials."""

from collections.abc import Iterator
from typing import Literal

from rules.battle.officers.hails import surrenders_on
from rules.cards.draw_pile import Drawn, draw_cards
from rules.cards.event_deck import EventDeck
from rules.cards.symbols import SymbolList, symbols_of
from rules.cards.threshold_deck import cards_for
from rules.core.dice.trial import Subject, Trial, TrialChoice, stand_in
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.core.state import View
from rules.fullthrust.commands.cards import require_check
from rules.fullthrust.damage.system_loss import lost_system
from rules.fullthrust.damage.threshold_cards import read_card
from rules.fullthrust.damage.threshold_checks import Threshold, make_checks
from rules.fullthrust.damage.threshold_odds import CHECKS, sheet_of
from rules.fullthrust.events import CardRead, CardsDrawn, LostSystem
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.ship import FullThrustShip, ship_state_of

MOST_ROWS = 5
"""A hull has six rows at most, and a ship with all of them filled is destroyed."""


class BareCardsDrawn(Event):
    """For the table to read against a sheet of its own."""

    kind: Literal["bare-cards-drawn"] = "bare-cards-drawn"
    check: int
    cards: tuple[CardRead, ...]
    ftl_explosion: bool


class ThresholdTried(Event):
    kind: Literal["threshold-tried"] = "threshold-tried"
    lost: tuple[LostSystem, ...]


class HailTried(Event):
    kind: Literal["hail-tried"] = "hail-tried"
    target: str | None
    rows: int
    die: int
    need: int


def _event_name(drawn: Drawn) -> str | None:
    return drawn.event.name if drawn.event else None


class ThresholdTrial(Trial):
    kind: Literal["try-threshold"] = "try-threshold"
    check: int

    @classmethod
    def choices(cls, view: View, ship: Ship) -> Iterator[TrialChoice]:
        if view.find(FullThrustShip, ship.id):
            yield from (TrialChoice(f"Threshold {n}", cls(ship=f"#{ship.id}", check=n)) for n in CHECKS)

    def run(self, view: View, scratch: Draft, subject: Subject) -> Iterator[TrialChoice]:
        require_check(self.check)
        for deck in (*view.all(SymbolList), *view.all(EventDeck)):
            scratch.put(deck)
        if subject:
            self._check(scratch, stand_in(scratch, subject), sheet_of(view, subject))
        else:
            drawn = draw_cards(scratch, symbols_of(scratch), 0, cards_for(self.check), 0)
            cards = (CardRead(card=d.card, hits=(None,) * len(d.card.rows), event=_event_name(d)) for d in drawn)
            scratch.emit(
                BareCardsDrawn(
                    check=self.check, cards=tuple(cards), ftl_explosion=view.options.of(FullThrustOptions).ftl_explosion
                )
            )
        yield TrialChoice(
            "Roll again" if subject and view.options.of(FullThrustOptions).thresholds == "dice" else "Draw again", self
        )
        yield from (TrialChoice(f"Check {n}", self.replace(check=n)) for n in CHECKS if n != self.check)

    def _check(self, scratch: Draft, ship: Ship, sheet: FullThrustShip) -> None:
        """No officer reacts. An event card is named even if it is one to keep, since nobody will keep it."""
        before = after = scratch.put(sheet.replace(id=ship.id))
        (loss,), _ = make_checks(scratch, [Threshold(ship=ship.id, by=None, rows=(self.check,))])
        for n, event in enumerate(scratch.events):
            if isinstance(event, CardsDrawn):
                named = (read.replace(event=_event_name(d)) for read, d in zip(event.cards, loss.drawn, strict=True))
                scratch.events[n] = event.replace(cards=tuple(named))
        for each in loss.drawn:
            after = read_card(after, each.card).ft_ship
        for tag in loss.failed:
            after = after.knock_out(tag)
        lost = (lost_system(before, after, tag) for tag in dict.fromkeys(after.lost[len(before.lost) :]))
        scratch.emit(ThresholdTried(lost=tuple(lost)))


class HailTrial(Trial):
    """Against a ship with this many hull rows filled, or else against the target as the reader knows it."""

    kind: Literal["try-hail"] = "try-hail"
    rows: int | None = None
    target: str | None = None

    @classmethod
    def choices(cls, view: View, ship: Ship) -> Iterator[TrialChoice]:
        if view.find(FullThrustShip, ship.id):
            yield from (TrialChoice(f"Hail at {count(n, 'row')}", cls(ship=f"#{ship.id}", rows=n)) for n in (1, 2, 3))

    @property
    def names_a_ship(self) -> bool:
        return self.target is not None

    def run(self, view: View, scratch: Draft, subject: Subject) -> Iterator[TrialChoice]:
        if subject:
            sheet_of(view, subject)
        target = ship_named(view, self.target) if self.target else None
        rows = self._rows(view, target)
        die = scratch.dice.die("surrender")
        scratch.emit(HailTried(target=target.name if target else None, rows=rows, die=die, need=surrenders_on(rows)))
        yield TrialChoice("Hail again", self.replace(target=f"#{target.id}" if target else None))

    def _rows(self, view: View, target: Ship | None) -> int:
        if self.rows is not None:
            if not 1 <= self.rows <= MOST_ROWS:
                raise Refusal(f"`rows` is 1 to {MOST_ROWS}, not {self.rows}. With none filled, no ship surrenders.")
            return self.rows
        if target is None:
            raise Refusal("Say how many of the enemy's hull rows are filled: `/hail surrender rows:2`.")
        if not (rows := ship_state_of(view, target).rows_filled):
            raise Refusal(f"{target.name} has no hull row filled that you know of. For a trial, add `rows:2`.")
        return rows
