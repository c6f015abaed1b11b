"""Commands that change nothing but the story: speeches, messages between ships, and loose dice."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.campaign.fleet.claims import claimed_by
from rules.campaign.starmap.unseen import is_unknown
from rules.core.dice.rolls import Expression
from rules.core.dice.trial import Subject, Trial, TrialChoice
from rules.core.draft import Command, Draft
from rules.core.english import shortened
from rules.core.events import Audience, DiceRolled, Event, Speech
from rules.core.model import Record
from rules.core.names import quoted, tidy
from rules.core.refusal import Refusal
from rules.core.ships import Ship, answering_for, own_ship, require_afloat, ship_named
from rules.core.state import View
from rules.officers.cultures import ref
from rules.officers.lookup import own_officer
from rules.officers.officer import Officer, aboard

LONGEST_SPEECH = 1500
ROLL_STREAM = "roll"


def _words(typed: str) -> str:
    text = tidy(typed)
    if not 0 < len(text) <= LONGEST_SPEECH:
        raise Refusal(f"That has {len(text)} characters; it should have 1 to {LONGEST_SPEECH}.")
    return text


class Quotation(Record):
    """The latest thing that an officer has said in public, kept for the gazette."""

    kind: Literal["quotation"] = "quotation"
    undoable: ClassVar[bool] = False
    id: int = 0
    week: int
    speech: Speech


class Say(Command):
    """The speaker has the rank and ship that everyone knows of."""

    kind: Literal["say"] = "say"
    officer: str
    text: str

    def summary(self) -> str:
        """The officer may have been named by a ship that is sealed."""
        return self.summary_without("officer")

    def apply(self, draft: Draft) -> None:
        officer = View(draft, 0, None).get(Officer, own_officer(draft, self.officer).id)
        ship = draft.find(Ship, officer.ship)
        speech = Speech(speaker=ref(draft, officer), aboard=ship.ref if ship else None, text=_words(self.text))
        draft.emit(speech)
        if not (ship and is_unknown(draft, ship.id)):
            draft.put(Quotation(week=draft.week, speech=speech))


class SendMessage(Command):
    """The author's own officer speaks for the ship, or else the senior one on duty, as everyone knows them."""

    kind: Literal["send-message"] = "send-message"
    sealed: ClassVar[bool] = True
    ship: str
    target: str
    text: str
    private: bool = False

    def apply(self, draft: Draft) -> None:
        ship, target = own_ship(draft, self.ship), ship_named(draft.view(), self.target)
        require_afloat(target)
        if target.id == ship.id:
            raise Refusal(f"{ship.name} cannot hail itself. `/officer say` speaks to the bridge.")
        known = View(draft, 0, None)
        speakers = (claimed_by(known, draft.author.id), *aboard(known, ship.id))
        voice = next((ref(draft, each) for each in speakers if each and each.on_duty and each.side == ship.side), None)
        listener = answering_for(draft, target, draft.now)
        speech = Speech(
            speaker=voice or ship.ref,
            aboard=ship.ref if voice else None,
            to=target.ref,
            text=_words(self.text),
            mentions=(listener,) if listener and listener != draft.author.id else (),
        )
        if self.private:
            audience = Audience(sides=(ship.side, target.side), users=(draft.author.id,))
            draft.emit(speech.replace(text=None), speech.replace(audience=audience, mentions=()))
        else:
            draft.emit(speech)
            if not (is_unknown(draft, ship.id) or is_unknown(draft, target.id)):
                draft.put(Quotation(week=draft.week, speech=speech.replace(mentions=())))


class RollDice(Command):
    kind: Literal["roll-dice"] = "roll-dice"
    dice: str
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        expression, reason = Expression.parse(self.dice), tidy(self.reason or "") or None
        if not expression.groups:
            raise Refusal(f"{quoted(self.dice)} has no dice in it. Try `3d6+1` or `d10`.")
        faces, total = draft.dice.total(expression, shortened(reason or str(expression), 100), ROLL_STREAM)
        draft.emit(DiceRolled(who=draft.author.name, dice=str(expression), faces=faces, total=total, reason=reason))


class DiceTrial(Trial):
    kind: Literal["try-dice"] = "try-dice"
    dice: str
    reason: str | None = None

    def run(self, view: View, scratch: Draft, subject: Subject) -> Iterator[TrialChoice]:
        RollDice(dice=self.dice, reason=self.reason).apply(scratch)
        yield TrialChoice("Roll again", DiceTrial(dice=str(Expression.parse(self.dice))))


class Announced(Event):
    kind: Literal["announced"] = "announced"
    umpire: str
    text: str


class Announce(Command):
    kind: Literal["announce"] = "announce"
    text: str

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("make an announcement")
        draft.emit(Announced(umpire=draft.author.name, text=_words(self.text)))
