"""Things that happen only once another side agrees: joining it, a challenge, taking a report back."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import timedelta
from typing import ClassVar, Literal

from pydantic import AwareDatetime

from rules.campaign.events import Proposed
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.events import Event
from rules.core.model import Record, Subkind, Tagged
from rules.core.participants import Member
from rules.core.refusal import Refusal
from rules.core.state import Campaign

HOURS_TO_ANSWER = 72


class ProposalDropped(Event):
    kind: Literal["proposal-dropped"] = "proposal-dropped"
    request: Subkind[Event]
    why: Literal["declined", "withdrawn", "expired", "overtaken"]
    by: str = ""


class ProposedAction(Tagged):
    @abstractmethod
    def carry_out(self, draft: Draft, mover: Member) -> None:
        """Do what was agreed, checking again that it can be done."""

    def reaches_back_to(self) -> int | None:
        return None


class Proposal(Record):
    kind: Literal["proposal"] = "proposal"
    undoable: ClassVar[bool] = False
    mover: Member
    sides: tuple[int, ...]
    """Any player of these may answer, and so may an umpire."""
    request: Subkind[Event]
    due: AwareDatetime
    motion: Subkind[ProposedAction]
    details: tuple[str, ...] = ()

    def answered_by(self, campaign: Campaign) -> list[Member]:
        players = [Member(id=p.id, name=p.name) for side in self.sides for p in campaign.players(side)]
        return players or list(campaign.info.umpires)

    def announcement(self, mentions: Sequence[int] = ()) -> Proposed:
        return Proposed(
            proposal=self.id,
            request=self.request,
            details=self.details,
            motion=self.motion.kind,
            due=self.due,
            mentions=tuple(mentions),
        )


def propose(
    draft: Draft,
    motion: ProposedAction,
    sides: Sequence[int],
    request: Event,
    details: Sequence[str] = (),
    mover: Member | None = None,
) -> None:
    """The `mover` is the command's author, unless it is given."""
    mover = mover or draft.author
    for earlier in draft.all(Proposal):
        if (earlier.mover.id, earlier.motion) == (mover.id, motion):
            waiting = listed((member.name for member in earlier.answered_by(draft)), "or")
            raise Refusal(f"You have already asked that. It waits for {waiting}.")
    due = draft.now + timedelta(hours=HOURS_TO_ANSWER)
    proposal = draft.put(
        Proposal(
            id=draft.new_id(),
            mover=mover,
            sides=tuple(sides),
            request=request,
            due=due,
            motion=motion,
            details=tuple(details),
        )
    )
    draft.emit(proposal.announcement([member.id for member in proposal.answered_by(draft)]))


class Consent(Command):
    """Whoever made a proposal may also decline it, which withdraws it."""

    kind: Literal["consent"] = "consent"
    proposal: int
    accept: bool

    def reaches_back_to(self, campaign: Campaign) -> int | None:
        proposal = campaign.find(Proposal, self.proposal)
        return proposal.motion.reaches_back_to() if proposal else None

    def apply(self, draft: Draft) -> None:
        proposal = draft.find(Proposal, self.proposal)
        if proposal is None:
            raise Refusal("That has been answered or has expired: the campaign has moved on. See `/todo`.")
        own = draft.author.id == proposal.mover.id
        asked = draft.side_of(draft.author.id) in proposal.sides and not own
        if not (asked or draft.by_umpire or (own and not self.accept)):
            names = listed((member.name for member in proposal.answered_by(draft)), "or")
            raise Refusal(f"That is for {names} to answer.")
        if asked or (not own and len(proposal.sides) == 1):
            draft.acted_for = draft.side_of(draft.author.id) if asked else proposal.sides[0]
        draft.drop(Proposal, proposal.id)
        if self.accept:
            proposal.motion.carry_out(draft, proposal.mover)
        else:
            draft.emit(
                ProposalDropped(request=proposal.request, why="withdrawn" if own else "declined", by=draft.author.name)
            )

    def summary(self) -> str:
        return f"{'accept' if self.accept else 'decline'} a proposal"
