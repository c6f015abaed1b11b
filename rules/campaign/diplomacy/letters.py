"""Letters between sides. They are kept out of the journal, so that nobody else can tell that one was sent."""

from typing import ClassVar, Literal

from rules.campaign.diplomacy.events import BetweenSides
from rules.campaign.diplomacy.parties import DiplomaticCommand, parties
from rules.core.draft import Command, Draft
from rules.core.events import Audience
from rules.core.model import Sealed
from rules.core.names import tidy
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

LONGEST_LETTER = 1000
MOST_A_WEEK = 30
"""From one side to another."""


class Letter(BetweenSides):
    kind: Literal["letter"] = "letter"
    author: str
    week: int
    text: str = ""
    supply: int = 0
    """A gift, of which the letter is the only notice."""

    @property
    def is_quiet(self) -> bool:
        return True


class Mailbox(Sealed):
    """The letters that a side has sent and been sent, oldest first. The id is the side's."""

    kind: Literal["mailbox"] = "mailbox"
    undoable: ClassVar[bool] = False
    letters: tuple[Letter, ...] = ()
    read: tuple[tuple[int, int], ...] = ()
    """Each player, and how many letters there were when they last read them."""


def mailbox_of(campaign: Campaign, side: int) -> Mailbox:
    return campaign.find(Mailbox, side) or Mailbox(id=side, side=side)


def unread(view: View) -> dict[int, Letter]:
    """By their place in the mailbox, from 1."""
    mailbox = mailbox_of(view, view.side or 0)
    read = dict(mailbox.read).get(view.user, 0)
    return {n: letter for n, letter in enumerate(mailbox.letters[read:], read + 1) if letter.other.id == view.side}


def may_write(campaign: Campaign, side: int, other: int) -> bool:
    sent = (letter for letter in mailbox_of(campaign, side).letters if letter.text)
    return sum((letter.other.id, letter.week) == (other, campaign.week) for letter in sent) < MOST_A_WEEK


def deliver(draft: Draft, letter: Letter) -> None:
    for mailbox in (mailbox_of(draft, letter.side.id), mailbox_of(draft, letter.other.id)):
        draft.put(mailbox.replace(letters=(*mailbox.letters, letter)))


def _mark_read(draft: Draft, side: int, through: int) -> None:
    mailbox = mailbox_of(draft, side)
    read = dict(mailbox.read)
    read[draft.author.id] = max(read.get(draft.author.id, 0), min(through, len(mailbox.letters)))
    draft.put(mailbox.replace(read=tuple(read.items())))


class SendLetter(DiplomaticCommand):
    kind: Literal["send-letter"] = "send-letter"
    sealed: ClassVar[bool] = True
    journaled: ClassVar[bool] = False
    text: str
    answers: int | None = None
    """The place of the letter that it replies to, which has then been read."""

    def apply(self, draft: Draft) -> None:
        own, other = self.sides(draft)
        text, name = tidy(self.text), draft.side_name(other)
        if not 0 < len(text) <= LONGEST_LETTER:
            raise Refusal(f"That has {len(text)} characters; a letter should have 1 to {LONGEST_LETTER}.")
        letter = Letter(**parties(draft, own, other), author=draft.author.name, week=draft.week, text=text)
        if not may_write(draft, own, other):
            raise Refusal(f"Your side has sent {name} {MOST_A_WEEK} letters this week, which is the limit.")
        # With no journal entry, this is what keeps an interaction that is delivered twice from posting twice.
        if letter not in mailbox_of(draft, own).letters[-1:]:
            deliver(draft, letter)
        if self.answers:
            _mark_read(draft, own, self.answers)
        draft.emit(letter.replace(audience=Audience(sides=(own, other), users=(draft.author.id,))))


class MarkLettersRead(Command):
    kind: Literal["mark-letters-read"] = "mark-letters-read"
    sealed: ClassVar[bool] = True
    journaled: ClassVar[bool] = False
    after_close: ClassVar[bool] = True
    through: int

    def apply(self, draft: Draft) -> None:
        draft.acted_for = draft.own_side("`/treaty list` needs none")
        _mark_read(draft, draft.acted_for, self.through)
