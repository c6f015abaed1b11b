"""The two entry points of the rules: `apply` a command to a campaign, and `view` one as someone may."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from rules.battle.orders.calls import update_due_calls
from rules.campaign.battles.end import check_tabletop_end, close_on_verdict
from rules.campaign.planning.invitation import open_awaited_battle
from rules.campaign.settled import drop_settled_questions
from rules.campaign.starmap.crew_orders import sealing
from rules.campaign.starmap.setup.homes import sync_locations
from rules.campaign.teams.attendance import mark_attending, take_attendance
from rules.campaign.teams.pings import hold_pings
from rules.campaign.teams.seats import welcome_newcomers
from rules.campaign.umpire.undo import drop_overtaken_requests
from rules.campaign.umpire.undone_orders import watch_undone_orders
from rules.core.dice.roller import Entropy
from rules.core.draft import Command, Draft
from rules.core.events import DiceTyped, UmpireActedFor
from rules.core.grouping import grouped
from rules.core.journal import Entry, Overwritten, table_of
from rules.core.model import Record
from rules.core.modules import import_all
from rules.core.participants import WARDROOM, CampaignInfo, Member
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View
from rules.officers.awarding import announce_medals

# Stored data names classes by their kind, and a kind is known only once its module has been imported.
import_all("rules")


@dataclass(frozen=True)
class Submission:
    """A command with who gave it, when, and the number that it will have in the journal."""

    command: Command
    author: Member
    at: datetime
    number: int


@dataclass(frozen=True)
class Applied:
    campaign: Campaign
    entry: Entry
    written: Sequence[Record]
    dropped: Sequence[tuple[str, int]]
    undone: Sequence[int]


def view(campaign: Campaign, user: int) -> View:
    """An umpire sees no more than anyone else on their side, or on none."""
    return View(campaign, user, campaign.side_of(user))


def apply(campaign: Campaign, submission: Submission, entropy: Entropy, journal: Sequence[Entry] = ()) -> Applied:
    """Carry out a command, or raise a Refusal. `campaign` itself is never changed."""
    command, info = submission.command, campaign.find(CampaignInfo, 0)
    if info and info.closed and not command.after_close:
        raise Refusal(f"{info.name} has ended. Its records can still be read; `/campaign next` begins the next.")
    draft = Draft(campaign, submission.author, submission.at, entropy, journal)
    if command.journaled:
        mark_attending(draft, submission.author.id)
    with sealing(draft, command):
        command.apply(draft)
    if info and draft.week > info.week and not draft.info.closed:
        take_attendance(draft, info)
    open_awaited_battle(draft)
    close_on_verdict(draft)
    check_tabletop_end(draft)
    sync_locations(draft)
    announce_medals(draft)
    update_due_calls(draft)
    drop_settled_questions(draft)
    drop_overtaken_requests(draft)
    watch_undone_orders(draft, command)
    if info:
        welcome_newcomers(draft)
        hold_pings(draft)
    _add_small_print(draft)
    changes = [(kind, id, was, now) for (kind, id), was in draft.before.items() if (now := draft.find(kind, id)) != was]
    before = (Overwritten.of(kind, id, was, now) for kind, id, was, now in changes if kind.undoable)
    entry = Entry(
        number=submission.number,
        at=submission.at,
        week=info.week if info else 1,
        author=submission.author,
        side=draft.acted_for,
        battle=draft.battle,
        concerns=(min(draft.concerns) or None) if len(draft.concerns) == 1 else None,
        command=command,
        summary=draft.summary or command.summary(),
        events=tuple(draft.events),
        rolls=tuple(draft.dice.rolls),
        before=tuple(before) if draft.undoable else (),
        final=draft.final,
    )
    return Applied(
        campaign=draft.result(),
        entry=entry,
        written=[now for _, _, _, now in changes if now],
        dropped=[(table_of(kind), id) for kind, id, _, now in changes if now is None],
        undone=draft.undone,
    )


def _add_small_print(draft: Draft) -> None:
    typed = (roll for roll in draft.dice.rolls if roll.typed)
    for side, rolls in grouped(typed, lambda roll: roll.hidden_for).items():
        with draft.sealed_for(side):
            draft.emit(DiceTyped(faces=tuple(roll.value for roll in rolls), used=True))
    if draft.acted_for not in (None, draft.side_of(draft.author.id)) and draft.author != WARDROOM:
        draft.emit(UmpireActedFor(umpire=draft.author.name, sides=(draft.side_name(draft.acted_for or 0),)))
