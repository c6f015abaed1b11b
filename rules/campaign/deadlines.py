"""Everything that happens by itself at a set time. Deadlines are read from the records that they belong to."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

from pydantic import AwareDatetime

from rules.battle.answers import settle_by_default
from rules.battle.battle import Battle, open_battles
from rules.battle.decisions import Decision
from rules.battle.orders.calls import CallForOrders
from rules.campaign.battles.events import DecisionsDefaulted
from rules.campaign.battles.resolve import remind, resolve_call
from rules.campaign.battles.tabletop import end_turn
from rules.campaign.deadline_events import DeadlineMoved, Halted
from rules.campaign.events import Reminded
from rules.campaign.proposals import HOURS_TO_ANSWER, Proposal, ProposalDropped
from rules.campaign.starmap.battles import open_encounter, take_over
from rules.campaign.starmap.records import Encounter, unsettled
from rules.campaign.teams.ping_settings import HeldPing
from rules.campaign.teams.pings import send_held_ping
from rules.campaign.todo import owed
from rules.campaign.week import turn_week
from rules.core.draft import Command, Draft
from rules.core.model import Frozen
from rules.core.refusal import Refusal
from rules.core.state import Campaign

ON_TIME = timedelta(minutes=5)
LONGEST_GRACE = timedelta(hours=24)
WEEKLY_REMINDER = timedelta(hours=24)
REMINDER_SHARE = 1 / 4
"""Of the time given for orders, how much is left when the reminder goes out."""
SHORTEST_WEEK = timedelta(hours=24)


class Deadline(Frozen):
    due: AwareDatetime
    what: Literal[
        "reminder",
        "week",
        "decision",
        "battle",
        "proposal",
        "orders",
        "orders-reminder",
        "all-ready",
        "encounter",
        "table",
        "held-ping",
    ]
    subject: int = 0
    battle: int | None = None

    @property
    def movable(self) -> bool:
        """The others follow from one that is, or are due at once."""
        return self.what not in ("reminder", "orders-reminder", "all-ready", "encounter", "held-ping")


def timers(campaign: Campaign) -> Iterator[Deadline]:
    """Every deadline, whether it is running or held."""
    info = campaign.info
    if not info.reminded:
        yield Deadline(due=info.week_due - WEEKLY_REMINDER, what="reminder")
    yield Deadline(due=info.week_due, what="week")
    for decision in campaign.all(Decision):
        yield Deadline(due=decision.due, what="decision", subject=decision.id, battle=decision.battle)
    for battle in open_battles(campaign):
        if battle.closes_at:
            yield Deadline(due=battle.closes_at, what="battle", subject=battle.id, battle=battle.id)
    for call in campaign.all(CallForOrders):
        orders = Deadline(due=call.due, what="orders", subject=call.id, battle=call.battle)
        if call.complete_at:
            yield orders.replace(due=call.complete_at, what="all-ready")
        elif not call.reminded:
            yield orders.replace(due=call.due - timedelta(hours=call.hours) * REMINDER_SHARE, what="orders-reminder")
        yield orders
    for encounter in unsettled(campaign):
        if encounter.battle is None:
            yield Deadline(due=encounter.due, what="encounter", subject=encounter.id)
        elif encounter.table_until:
            yield Deadline(due=encounter.table_until, what="table", subject=encounter.id, battle=encounter.battle)
    for proposal in campaign.all(Proposal):
        yield Deadline(due=proposal.due, what="proposal", subject=proposal.id)
    yield from map(_end_of_quiet_hours, campaign.all(HeldPing))


def _end_of_quiet_hours(held: HeldPing) -> Deadline:
    return Deadline(due=held.until, what="held-ping", subject=held.id)


def next_deadline(campaign: Campaign) -> Deadline | None:
    return campaign.cached(_earliest)


def _earliest(campaign: Campaign) -> Deadline | None:
    return min(_running(campaign), key=lambda deadline: deadline.due, default=None)


def _running(campaign: Campaign) -> Iterator[Deadline]:
    if not (campaign.info.paused_at or campaign.info.closed):
        yield from (d for d in timers(campaign) if d.battle is None or not campaign.get(Battle, d.battle).halted)


def move(draft: Draft, deadline: Deadline, due: datetime) -> None:
    if deadline.what == "week":
        draft.update(draft.info, week_due=due)
    elif deadline.what == "decision":
        draft.update(draft.get(Decision, deadline.subject), due=due)
    elif deadline.what == "orders":
        draft.update(draft.get(CallForOrders, deadline.subject), due=due)
    elif deadline.what == "battle":
        draft.update(draft.get(Battle, deadline.subject), closes_at=due)
    elif deadline.what == "table":
        draft.update(draft.get(Encounter, deadline.subject), table_until=due)
    elif deadline.what == "proposal":
        draft.update(draft.get(Proposal, deadline.subject), due=due)


def moved(
    campaign: Campaign, deadline: Deadline, why: Literal["outage", "pause", "umpire"], due: datetime
) -> DeadlineMoved:
    battle = campaign.get(Battle, deadline.battle).name if deadline.battle else None
    asker = campaign.get(Proposal, deadline.subject).mover.name if deadline.what == "proposal" else None
    return DeadlineMoved(why=why, week=campaign.week, battle=battle, asker=asker, at=due)


def time_held(draft: Draft, deadline: Deadline, since: datetime) -> timedelta:
    """How long the clock has stood for a deadline. One that was set after it stopped has been held only since then."""
    decide = draft.options.decision_hours
    hours = {"decision": decide, "battle": decide, "proposal": HOURS_TO_ANSWER}.get(deadline.what)
    if deadline.what == "orders":
        hours = draft.get(CallForOrders, deadline.subject).hours
    # One that seems to have been set in the future has been extended.
    if hours and (set_at := deadline.due - timedelta(hours=hours)) <= draft.now:
        since = max(since, set_at)
    return max(timedelta(0), draft.now - since)


def _with_grace(draft: Draft, deadline: Deadline) -> datetime:
    """A deadline that has passed unmet is as far ahead as it is late, up to a day."""
    return draft.now + min(draft.now - deadline.due, LONGEST_GRACE)


def _postpone(draft: Draft, deadline: Deadline, due: datetime) -> None:
    draft.undoable = False
    move(draft, deadline, due)
    draft.emit(moved(draft, deadline, "outage", due))


class StaleDeadline(Refusal):
    """A player's command got there first."""


class RunDeadline(Command):
    kind: Literal["meet-deadline"] = "meet-deadline"
    deadline: Deadline

    def apply(self, draft: Draft) -> None:
        deadline, late = self.deadline, draft.now - self.deadline.due
        if deadline != next_deadline(draft) or late < timedelta(0):
            raise StaleDeadline("That deadline has been met or moved.")
        draft.enter(deadline.battle)
        if deadline.movable and late > ON_TIME:
            # The bot's outage costs the players nothing: they get back the time that they lost.
            _postpone(draft, deadline, _with_grace(draft, deadline))
        else:
            _meet(draft, deadline)

    def summary(self) -> str:
        turn = "a battle turn's orders carried out"
        known = {"week": "the weekly turn", "reminder": "a reminder", "orders-reminder": "a reminder"}
        return (known | {"orders": turn, "all-ready": turn, "encounter": "fleets meeting"}).get(
            self.deadline.what, "a deadline"
        )


class EndOutage(Command):
    """Players can be reached again, and have every post. Battles and offers get back the time that they had left.

    The week keeps its day and hour, unless that leaves players less time than they lost, up to a day.
    """

    kind: Literal["end-outage"] = "end-outage"
    since: AwareDatetime

    def apply(self, draft: Draft) -> None:
        complete = {call.id for call in draft.all(CallForOrders) if call.complete_at}
        for deadline in list(_running(draft)):
            if not deadline.movable or (deadline.what == "orders" and deadline.subject in complete):
                continue
            held = time_held(draft, deadline, self.since)
            due = draft.now + min(held, LONGEST_GRACE) if deadline.what == "week" else deadline.due + held
            if held > ON_TIME and due > deadline.due:
                _postpone(draft, deadline, max(due, _with_grace(draft, deadline)))
        if not draft.events:
            raise StaleDeadline("No deadline has lost any time.")

    def summary(self) -> str:
        return "deadlines moved after an outage"


def _meet(draft: Draft, deadline: Deadline) -> None:
    match deadline.what:
        case "reminder":
            draft.undoable = False
            info = draft.update(draft.info, reminded=True)
            if info.week_due > draft.now and (debts := owed(draft, draft.now)):
                draft.emit(Reminded(week=info.week, due=info.week_due, owed=debts))
        case "week":
            turn_week(draft, draft.info.schedule.next_after(draft.now + SHORTEST_WEEK))
        case "decision":
            draft.emit(DecisionsDefaulted(name=draft.get(Battle, deadline.battle or 0).name, why="deadline"))
            settle_by_default(draft)
        case "battle":
            end_turn(draft, draft.get(Battle, deadline.subject))
        case "orders-reminder":
            remind(draft, draft.get(CallForOrders, deadline.subject))
        case "orders" | "all-ready":
            resolve_call(draft, draft.get(CallForOrders, deadline.subject))
        case "encounter":
            open_encounter(draft, draft.get(Encounter, deadline.subject))
        case "table":
            take_over(draft, draft.get(Encounter, deadline.subject))
        case "held-ping":
            send_held_ping(draft, draft.get(HeldPing, deadline.subject))
        case "proposal":
            draft.emit(ProposalDropped(request=draft.get(Proposal, deadline.subject).request, why="expired"))
            draft.drop(Proposal, deadline.subject)


class Halt(Command):
    """A deadline keeps failing. Its battle, or else the campaign, waits for the umpire."""

    kind: Literal["halt"] = "halt"
    battle: int | None

    def apply(self, draft: Draft) -> None:
        draft.undoable = False
        if battle := draft.find(Battle, self.battle):
            name = draft.update(battle, halted=True).name
        else:
            name = draft.update(draft.info, paused_at=draft.now).name
        draft.emit(Halted(name=name, mentions=tuple(umpire.id for umpire in draft.info.umpires)))
