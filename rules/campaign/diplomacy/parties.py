"""The two sides that a diplomatic command is between."""

from typing import TypedDict

from rules.campaign.news import SideRef, side_ref
from rules.campaign.starmap.permissions import may_command
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal
from rules.core.state import Campaign


class TwoSides(TypedDict):
    side: SideRef
    other: SideRef


def parties(campaign: Campaign, side: int, other: int) -> TwoSides:
    """For an event."""
    return {"side": side_ref(campaign, side), "other": side_ref(campaign, other)}


class DiplomaticCommand(Command):
    side: str
    """The other side."""
    for_side: str | None = None
    """For an umpire, a side of the umpires' own."""

    def sides(self, draft: Draft) -> tuple[int, int]:
        """The author's, and the other."""
        own = draft.side_named(self.for_side).id if self.for_side else draft.own_side("`for_side:Klingon`")
        other = draft.side_named(self.side)
        if not may_command(draft, draft.author.id, own):
            raise Refusal(f"Only its own players speak for {draft.side_name(own)}.")
        if other.id == own:
            raise Refusal(f"{other.name} is your own side. Name another.")
        draft.acted_for = own
        return own, other.id
