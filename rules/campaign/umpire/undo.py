"""Undo rewinds: it puts records back as they were, and never a dice secret or counter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import takewhile
from typing import ClassVar, Literal

from rules.battle.battle import Battle
from rules.battle.orders.calls import CallForOrders, call_event, waited_for
from rules.campaign.battles.start import Place
from rules.campaign.deadlines import move, timers
from rules.campaign.dice_secrets import renew_secrets
from rules.campaign.events import Undone
from rules.campaign.games import GAMES
from rules.campaign.proposals import Proposal, ProposalDropped, ProposedAction, propose
from rules.campaign.starmap.records import unsettled
from rules.campaign.starmap.setup.homes import PlaceOnMap
from rules.campaign.umpire.audit import is_listed_for, summary_for
from rules.campaign.umpire.corrections import Correct
from rules.campaign.umpire.events import EncounterDelayed, SealedOrdersUndone, UndoRequested
from rules.campaign.umpire.undone_orders import is_sealed_order, note_undone_orders
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.english import count
from rules.core.journal import Entry
from rules.core.model import KINDS, Record
from rules.core.names import fold
from rules.core.participants import Member, Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign, View
from rules.officers.officer import Officer

THIS_WEEK = 2**62
"""Later than any entry, for when nothing before the latest week's turn is needed."""


def plan(journal: Sequence[Entry], number: int | None, reader: View) -> list[Entry]:
    """The entries that must go if this one does; with no number, the latest that the reader may know of.

    A battle's entry takes that battle's later ones with it. If anything else has since touched what
    they touched, or the entry is the campaign's, everything since goes.
    """
    known = (entry for entry in _live(journal if number else reversed(journal), number) if is_listed_for(entry, reader))
    first = next(known, None)
    if first is None or number not in (None, first.number):
        what = "There is nothing" if number is None else "That entry has been undone, or left nothing"
        raise Refusal(f"{what} to undo. `/umpire audit` lists the entries.")

    def since() -> Iterator[Entry]:
        if number:
            return _live(journal, number)
        return _live([*takewhile(lambda entry: entry.number >= first.number, reversed(journal))][::-1], None)

    taken = _within_battle(first.battle, since())
    if taken is None and first.number < next((entry.number for entry in reversed(journal) if entry.final), 0):
        raise Refusal("Undo goes no further back than the latest week's turn. `/umpire set` mends older slips.")
    return taken or list(since())


def _live(entries: Iterable[Entry], first: int | None) -> Iterator[Entry]:
    return (entry for entry in entries if entry.number >= (first or 0) and not entry.undone and _counts(entry))


def _counts(entry: Entry) -> bool:
    """One that may set a sealed value does even if it changed nothing, which its absence would give away."""
    if entry.before or is_sealed_order(entry):
        return True
    rulings = (ruling for game in GAMES.values() for ruling in game.sealed_rulings)
    return isinstance(entry.command, (Correct, Place, PlaceOnMap, *rulings))


def _within_battle(battle: int | None, since: Iterable[Entry]) -> list[Entry] | None:
    if battle is None:
        return None
    taken = []
    touched: set[tuple[str, int]] = set()
    for entry in since:
        keys = {(old.table, old.id) for old in entry.before}
        if entry.battle == battle:
            taken.append(entry)
            touched |= keys
        elif keys & touched:
            return None
    return taken


def _listing(entries: Iterable[Entry], reader: View | None = None) -> list[str]:
    """With no reader, for everyone. Gaps in the numbers would count the sealed orders, so no player gets them."""
    numbered = reader is not None and reader.side is None
    return [f"Entry {e.number}, " * numbered + f"{e.author.name}: {summary_for(e, reader)}" for e in entries]


def _public(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if any(event.audience is None for event in entry.events)]


def _tell_players(draft: Draft, entries: Sequence[Entry]) -> None:
    """All who could have lost a sealed order are mentioned alike, since to mention only some would name them."""
    note_undone_orders(draft, entries)
    battle = draft.find(Battle, entries[0].battle) if len({entry.battle for entry in entries}) == 1 else None
    sides = battle.sides if battle else [side.id for side in draft.all(Side)]
    if players := [player.id for side in sides for player in draft.players(side) if player.id != draft.author.id]:
        draft.emit(SealedOrdersUndone(mentions=tuple(players)))


def _reconcile(draft: Draft) -> None:
    """What was not rewound may have counted on what was."""
    for proposal in draft.all(Proposal):
        if not all(draft.find(Side, side) for side in proposal.sides):
            draft.drop(Proposal, proposal.id)
    names = Counter(fold(ship.name) for ship in fleet(draft.view()))
    if twin := next((ship for ship in fleet(draft.view()) if names[fold(ship.name)] > 1), None):
        raise Refusal(f"That would bring back {twin.name}, and another ship now has the name. Rename that one first.")


def _rewind(draft: Draft, entries: Sequence[Entry]) -> None:
    draft.undoable = False
    draft.concerns |= {entry.battle or 0 for entry in entries}
    present = draft.info
    for entry in reversed(entries):
        for old in entry.before:
            table = KINDS[old.table]
            assert issubclass(table, Record)
            if was := old.restored(draft.find(table, old.id)):
                draft.put(was)
            else:
                draft.drop(table, old.id)
        draft.undone.append(entry.number)
    _reconcile(draft)
    info = draft.info
    if info.week_due <= draft.now:
        same_week = info.week == present.week and present.week_due > draft.now
        draft.update(info, week_due=present.week_due if same_week else info.schedule.next_after(draft.now))
    rewound = {entry.battle for entry in entries} | {
        old.id for e in entries for old in e.before if old.table == "battle"
    }
    later = draft.now + timedelta(hours=draft.options.decision_hours)
    for deadline in list(timers(draft)):
        if deadline.battle and deadline.battle in rewound:
            move(draft, deadline, max(later, deadline.due) if deadline.what == "table" else later)
    draft.emit(Undone(by=draft.author.name, entries=tuple(_listing(_public(entries)))))
    _tell_players(draft, entries)
    # A meeting is due at once, so its battle would open again before the umpire could mend anything.
    for meeting in (meeting for meeting in unsettled(draft) if meeting.battle is None and meeting.due <= draft.now):
        draft.update(meeting, due=later)
        draft.emit(EncounterDelayed(system=meeting.system, lane_to=meeting.lane_to, at=later))
    for call in (call for call in draft.all(CallForOrders) if call.battle in rewound):
        call = draft.update(call, ready=(), reminded=False, due=draft.now + timedelta(hours=call.hours))
        draft.emit(call_event(draft, call, waited_for(draft, call, draft.now)))
    renew_secrets(draft)


class Undo(Command):
    kind: Literal["undo"] = "undo"
    after_close: ClassVar[bool] = True
    entry: int | None = None
    through: int | None = None
    """The last entry on the list that the umpire has seen and confirmed."""
    reason: str | None = None

    def summary(self) -> str:
        return self.summary_without("entry", "through")

    def reaches_back_to(self, campaign: Campaign) -> int:
        return self.entry or THIS_WEEK

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("undo; a player may press Undo on a report, for the opponent to confirm")
        entries = plan(draft.journal, self.entry, draft.view())
        reader = draft.view()
        listed = [entry for entry in entries if is_listed_for(entry, reader)]
        if self.through != listed[-1].number:
            unlisted = ", and any sealed order that another side has given since" if reader.side else ""
            raise NeedsConfirmation(
                f"This takes back {count(len(listed), 'entry', 'entries')}{unlisted}. "
                "Any dice stay on record, as void.",
                "Confirm undo",
                self.replace(entry=entries[0].number, through=listed[-1].number),
                _listing(listed, reader),
            )
        _rewind(draft, entries)
        draft.give_reason(self.reason)


class TakingBack(ProposedAction):
    kind: Literal["taking-back"] = "taking-back"
    entry: int
    through: int
    battle: int | None = None

    def reaches_back_to(self) -> int:
        return self.entry

    def carry_out(self, draft: Draft, mover: Member) -> None:
        entries = plan(draft.journal, self.entry, draft.view())
        if any(entry.number > self.through for entry in _public(entries)):
            raise Refusal("The battle has moved on since that was asked. Decline, and press Undo again for a new list.")
        _rewind(draft, entries)


def drop_overtaken_requests(draft: Draft) -> None:
    """After every command. A request to undo lapses once its list is out of date, since it could only be refused."""
    for proposal in draft.all(Proposal):
        if isinstance(proposal.motion, TakingBack) and _overtakes(draft, proposal.motion):
            draft.drop(Proposal, proposal.id)
            draft.emit(ProposalDropped(request=proposal.request, why="overtaken"))


def _overtakes(draft: Draft, motion: TakingBack) -> bool:
    if motion.entry in draft.undone or draft.final:
        return True
    if not (draft.undoable and any(event.audience is None for event in draft.events)):
        return False
    changed = {id: was for (kind, id), was in draft.before.items() if kind.undoable and draft.find(kind, id) != was}
    if motion.battle is None:  # formats 1 and 2 did not store it
        return bool(changed and draft.battle)
    within = (was for was in changed.values() if isinstance(was, Ship | Officer) and was.battle == motion.battle)
    return bool(changed) and (draft.battle == motion.battle or motion.battle in changed or any(within))


class AskToUndo(Command):
    """The button under a report from the table."""

    kind: Literal["ask-to-undo"] = "ask-to-undo"
    entry: int

    def summary(self) -> str:
        return self.summary_without("entry")

    def reaches_back_to(self, campaign: Campaign) -> int:
        return self.entry

    def apply(self, draft: Draft) -> None:
        entries = plan(draft.journal, self.entry, draft.view())
        battle, side = draft.find(Battle, entries[0].battle), draft.side_of(draft.author.id)
        within = battle is not None and battle.open and all(entry.battle == battle.id for entry in entries)
        if battle and within and side in battle.sides:
            through = max([self.entry, *(e.number for e in _public(entries))])
            motion = TakingBack(entry=self.entry, through=through, battle=battle.id)
            opponents = [other for other in battle.sides if other != side]
            propose(
                draft,
                motion,
                opponents,
                UndoRequested(player=draft.author.name, battle=battle.name),
                _listing(_public(entries)),
            )
        elif draft.by_umpire:
            Undo(entry=self.entry).apply(draft)
        elif within:
            raise Refusal("Only the sides in that battle may ask to undo its reports.")
        else:
            raise Refusal(
                "The campaign has moved on since that report. An umpire can take it back with `/umpire undo`."
            )
