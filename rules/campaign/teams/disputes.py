"""What players have put to the umpires."""

from typing import ClassVar, Literal

from rules.campaign.teams.events import DisputeClosed, Disputed
from rules.core.draft import Command, Draft
from rules.core.model import Record
from rules.core.participants import Member
from rules.core.refusal import Refusal
from rules.core.state import Campaign


class Dispute(Record):
    kind: Literal["dispute"] = "dispute"
    undoable: ClassVar[bool] = False
    by: Member
    reason: str
    battle: int | None
    battle_name: str | None
    held_clock: bool = False
    open: bool = True

    def announcement(self) -> Disputed:
        return Disputed(dispute=self.id, by=self.by.name, reason=self.reason, battle=self.battle_name)


def open_disputes(campaign: Campaign) -> list[Dispute]:
    return campaign.where(Dispute, "open", True)


class CloseDispute(Command):
    """An umpire settles it, or whoever raised it withdraws it."""

    kind: Literal["close-dispute"] = "close-dispute"
    dispute: int

    def apply(self, draft: Draft) -> None:
        dispute = draft.find(Dispute, self.dispute)
        if dispute is None or not dispute.open:
            raise Refusal("That dispute is already closed.")
        own = dispute.by.id == draft.author.id
        if not own:
            draft.require_umpire("close another player's dispute")
        draft.update(dispute, open=False)
        mentions = (dispute.by.id,) * (not own)
        draft.emit(DisputeClosed(by=draft.author.name, raised_by=dispute.by.name, withdrawn=own, mentions=mentions))

    def summary(self) -> str:
        return "close a dispute"
