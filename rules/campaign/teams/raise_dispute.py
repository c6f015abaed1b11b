"""Raising a dispute, which holds its battle's clock for a day, once."""

from datetime import datetime, timedelta
from typing import Literal

from rules.battle.battle import Battle, battle_to_recall, open_battles
from rules.campaign.deadlines import move, timers
from rules.campaign.teams.disputes import Dispute, open_disputes
from rules.core.draft import Command, Draft
from rules.core.names import tidy
from rules.core.refusal import Refusal
from rules.core.state import Campaign

HOLD = timedelta(hours=24)
LONGEST_REASON = 500
MOST_OPEN = 3
"""For each player."""


def may_dispute(campaign: Campaign, user: int) -> bool:
    return sum(dispute.by.id == user for dispute in open_disputes(campaign)) < MOST_OPEN


class RaiseDispute(Command):
    kind: Literal["dispute-raised"] = "dispute-raised"
    reason: str
    battle: str | None = None
    about_a_battle: bool = True
    """With none named, that is the only one that the author's side is fighting."""

    def apply(self, draft: Draft) -> None:
        side, reason = draft.side_of(draft.author.id), tidy(self.reason)
        if side is None:
            raise Refusal("Only a player may raise a dispute. Take a side with `/campaign join`.")
        if not 0 < len(reason) <= LONGEST_REASON:
            raise Refusal(f"Give a `reason` of 1 to {LONGEST_REASON} characters, not {len(reason)}.")
        if not may_dispute(draft, draft.author.id):
            raise Refusal(f"You have {MOST_OPEN} disputes open, which is the most. Close one first.")
        draft.undoable = False
        battle = self._battle(draft, side)
        ours = battle if battle and battle.open and side in battle.sides else None
        spent = ours is not None and any(each.held_clock for each in draft.where(Dispute, "battle", ours.id))
        until = _hold(draft, ours) if ours and not spent else None
        dispute = Dispute(
            id=draft.new_id(),
            by=draft.author,
            reason=reason,
            battle=battle.id if battle else None,
            battle_name=battle.name if battle else None,
            held_clock=until is not None,
        )
        umpires = tuple(umpire.id for umpire in draft.info.umpires)
        draft.emit(draft.put(dispute).announcement().replace(held_until=until, already_held=spent, mentions=umpires))

    def _battle(self, draft: Draft, side: int) -> Battle | None:
        if self.battle is not None:
            return battle_to_recall(draft.view(), self.battle)
        ours = [battle for battle in open_battles(draft) if side in battle.sides]
        return ours[0] if len(ours) == 1 and self.about_a_battle else None

    def summary(self) -> str:
        return "raise a dispute"


def _hold(draft: Draft, battle: Battle) -> datetime | None:
    """Returns the battle's next deadline, if it has one."""
    running = [deadline for deadline in timers(draft) if deadline.movable and deadline.battle == battle.id]
    for deadline in running:
        move(draft, deadline, deadline.due + HOLD)
    return min((deadline.due + HOLD for deadline in running), default=None)
