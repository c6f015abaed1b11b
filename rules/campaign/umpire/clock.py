"""The umpire's commands that turn the week, pause it, or move a deadline."""

from datetime import datetime, timedelta
from typing import Literal

from rules.battle.battle import battle_meant, open_battles
from rules.battle.orders.calls import CallForOrders
from rules.campaign.deadline_events import CampaignPaused, CampaignResumed, Rescheduled
from rules.campaign.deadlines import SHORTEST_WEEK, move, moved, time_held, timers
from rules.campaign.week import turn_week
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal

MOST_HOURS = 24 * 60


class Advance(Command):
    kind: Literal["advance"] = "advance"
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("turn the week")
        turn_week(draft, draft.info.schedule.next_after(draft.now + SHORTEST_WEEK))
        draft.give_reason(self.reason)


class Pause(Command):
    kind: Literal["pause"] = "pause"
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("pause the campaign")
        if draft.info.paused_at:
            raise Refusal("The campaign is already paused. `/umpire turn resume` restarts it.")
        draft.update(draft.info, paused_at=draft.now)
        draft.emit(CampaignPaused())
        draft.give_reason(self.reason)


def _end_of_week(draft: Draft, paused_at: datetime) -> datetime:
    """The week keeps its day and hour, unless that leaves players less than a day, and less than they had."""
    info = draft.info
    if info.week_due <= draft.now:
        return info.schedule.next_after(draft.now + SHORTEST_WEEK)
    return max(info.week_due, draft.now + min(info.week_due - paused_at, SHORTEST_WEEK))


class Resume(Command):
    """Battles get back the time that they had left."""

    kind: Literal["resume"] = "resume"

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("resume the campaign")
        paused_at = draft.info.paused_at
        halted = [draft.update(battle, halted=False) for battle in open_battles(draft) if battle.halted]
        if not paused_at and not halted:
            raise Refusal("Nothing is paused.")
        since, info = paused_at or draft.now, draft.info
        reminded = info.reminded and info.week_due > draft.now
        info = draft.update(info, paused_at=None, week_due=_end_of_week(draft, since), reminded=reminded)
        draft.emit(CampaignResumed(week=info.week, at=info.week_due))
        for deadline in [each for each in timers(draft) if each.movable and each.what != "week"]:
            due = max(draft.now, deadline.due + time_held(draft, deadline, since))
            if due != deadline.due:
                move(draft, deadline, due)
                draft.emit(moved(draft, deadline, "pause", due))
        draft.give_reason(None)


class Extend(Command):
    kind: Literal["extend"] = "extend"
    hours: int
    battle: str | None = None
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("extend a deadline")
        if not 1 <= self.hours <= MOST_HOURS:
            raise Refusal(f"`hours` is 1 to {MOST_HOURS}, not {self.hours}.")
        battle = battle_meant(draft, self.battle, None) if self.battle else None
        draft.enter(battle.id if battle else None)
        meant = [d for d in timers(draft) if d.movable and (d.battle == battle.id if battle else d.what == "week")]
        if battle and not meant:
            raise Refusal(f"{battle.name} has no deadline running.")
        for deadline in meant:
            move(draft, deadline, due := deadline.due + timedelta(hours=self.hours))
            if deadline.what == "orders":
                call = draft.get(CallForOrders, deadline.subject)
                draft.update(call, hours=call.hours + self.hours)
            extended = moved(draft, deadline, "umpire", due)
            draft.emit(extended.replace(at=None, hours=self.hours) if draft.info.paused_at else extended)
        draft.give_reason(self.reason)


class Reschedule(Command):
    kind: Literal["reschedule"] = "reschedule"
    day: str
    time: str
    timezone: str

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("change the schedule")
        schedule = draft.info.schedule.changed(self.day, self.time, self.timezone)
        info = draft.update(draft.info, schedule=schedule, week_due=schedule.next_after(draft.now), reminded=False)
        draft.emit(Rescheduled(schedule=schedule, week=info.week, at=info.week_due))
        draft.give_reason(None)
