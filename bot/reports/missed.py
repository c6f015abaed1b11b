"""What a player has missed: their own officer's fate, their side's losses and gains, then the other news."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.messages.markdown import lines, plain
from bot.messages.render import render
from bot.reports.own_officer import fate
from bot.reports.story import story_for
from rules.battle.battle import Battle
from rules.battle.events import BattleClosed, BattleOpened, ShipFell, TurnFought
from rules.battle.orders.events import OrderedByAnother
from rules.battle.standing_orders import StandingOrdersChanged
from rules.campaign.news import Gazette
from rules.campaign.starmap.events import SystemDecided
from rules.campaign.starmap.map_view import Dispatch
from rules.campaign.starmap.missions.events import MissionReport
from rules.campaign.starmap.movement.events import ShipSentByOther, SystemClaimed, SystemLost
from rules.campaign.starmap.week_news import ShipLaunched
from rules.core.english import listed, shortened
from rules.core.events import Event, Ref, Speech
from rules.core.grouping import grouped
from rules.core.journal import Entry
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.officers.events import Died, MedalWon, Promoted, WoundsRolled

HEADING = "**Since you last looked**"
_BY_ANOTHER = (OrderedByAnother, StandingOrdersChanged, ShipSentByOther)
_OF_OFFICERS = (Died, MedalWon, Promoted, WoundsRolled)
NEWS = (ShipFell, *_OF_OFFICERS, BattleOpened, BattleClosed, SystemDecided, Gazette, Dispatch, Speech, *_BY_ANOTHER)
"""An entry with none of these is worth reading only as a battle's latest turn."""
_MOST_NAMED = 3
_MOST_OTHER = 2
_LONGEST_LINE = 80
_HEADS = (("Losses", False), ("Gains", True))
_FATES = {
    State.DESTROYED: "destroyed",
    State.EXPLODED: "destroyed",
    State.HULK: "wrecked",
    State.SURRENDERED: "surrendered",
}


@dataclass(frozen=True)
class Missed:
    """Lines of markdown."""

    own: tuple[str, ...] = ()
    other: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return lines(HEADING, *self.own, *self.other) if self.own or self.other else ""


@dataclass(frozen=True)
class _Change:
    about: Ref | str
    """A ship, an officer or a system."""
    what: str
    """Empty if it only cancels an earlier change."""
    gain: bool


def missed(entries: Sequence[Entry], view: View) -> Missed:
    """The entries stand, and come oldest first."""
    changes = {change.about: change for entry in entries for change in _changes(entry, view)}
    tallies = [_tally(head, (c for c in changes.values() if c.what and c.gain == gain)) for head, gain in _HEADS]
    own = (fate((event for entry in entries for event in _seen(entry, view)), view, any(tallies)), *tallies)
    return Missed(tuple(filter(None, own)), (*_latest_word(entries, view), *_other_news(entries, view))[:_MOST_OTHER])


def _tally(head: str, changes: Iterable[_Change]) -> str:
    officers_last = sorted(changes, key=lambda each: isinstance(each.about, Ref) and each.about.what == "officer")
    by_fate = grouped(officers_last, lambda change: change.what)
    most = _MOST_NAMED if len(by_fate) < _MOST_NAMED else 1
    told = "; ".join(f"{listed((plain(c.about) for c in alike), most=most)} {what}" for what, alike in by_fate.items())
    return told and f"{head}: {told}."


def _seen(entry: Entry, view: View) -> Iterator[Event]:
    for event in entry.events:
        if event.seen_by(view.user, view.side):
            yield from event.lines if isinstance(event, Dispatch) else (event,)


def _changes(entry: Entry, view: View) -> Iterator[_Change]:
    if view.side is None:
        return
    side, battle = view.side_name(view.side), view.find(Battle, entry.concerns)
    fought = battle is not None and view.side in battle.sides
    for event in _seen(entry, view):
        match event:
            case ShipFell() if event.state in _FATES and (ship := view.find(Ship, event.ship.id)):
                if fought or ship.side == view.side:
                    yield _Change(event.ship, _FATES[event.state], ship.side != view.side)
            case BattleClosed():
                yield from _outcomes(event, side)
            case Died() if event.side == side:
                yield _Change(event.officer, "killed", False)
            case MissionReport() if event.side.id == view.side:
                yield from (_Change(c.officer, "killed", False) for c in event.casualties if c.fate == "killed")
            case Promoted() if event.side == side:
                yield _Change(event.officer, "promoted", True)
            case _:
                yield from _on_the_map(event, side)


def _on_the_map(event: Event, side: str) -> Iterator[_Change]:
    """All but the last come in the side's own dispatch."""
    match event:
        case ShipLaunched():
            yield _Change(event.ship, "launched", True)
        case SystemClaimed():
            yield _Change(event.system, "taken", True)
        case SystemLost():
            yield _Change(event.system, "lost", False)
        case SystemDecided() if event.taken and side in (event.holder, event.loser):
            yield _Change(event.system, "taken" if event.holder == side else "lost", event.holder == side)


def _outcomes(closed: BattleClosed, side: str) -> Iterator[_Change]:
    if not any(outcome.side == side for outcome in closed.outcomes):
        return
    for outcome in closed.outcomes:
        if outcome.prize_of and side in (outcome.side, outcome.prize_of):
            yield _Change(outcome.ship, "captured", outcome.prize_of == side)
        elif outcome.state is State.SURRENDERED:
            yield _Change(outcome.ship, "", False)


def _latest_word(entries: Sequence[Entry], view: View) -> list[str]:
    """The last hail to one of the side's ships, or order that someone else gave to the reader's."""
    for event in (event for entry in reversed(entries) for event in _seen(entry, view)):
        if isinstance(event, _BY_ANOTHER):
            return [render(event).text]
        hailed = view.find(Ship, event.to.id) if isinstance(event, Speech) and event.to else None
        if isinstance(event, Speech) and event.text and hailed and hailed.side == view.side:
            words = plain(shortened(event.text, _LONGEST_LINE))
            return [f"{plain(event.aboard or event.speaker)} hailed {plain(hailed.name)}: “{words}”"]
    return []


def _other_news(entries: Sequence[Entry], view: View) -> list[str]:
    """The last word on each battle and on the week: the reader's own battles first, and then the latest."""
    latest: dict[int | None, tuple[bool, int, str]] = {}
    for entry in reversed(entries):
        battle = view.find(Battle, entry.concerns)
        own = battle is not None and view.side in battle.sides
        if (key := battle.id if battle else None) not in latest and (line := _line(entry, view, own)):
            latest[key] = own, entry.number, line
    return [line for *_, line in sorted(latest.values(), reverse=True)]


def _line(entry: Entry, view: View, own: bool) -> str:
    for event in reversed(list(_seen(entry, view))):
        match event:
            case Gazette():
                best = max(((p.victory_points, p.won) for p in event.standings), default=None)
                leaders = [p for p in event.standings if (p.victory_points, p.won) == best]
                lead = f", with {plain(leaders[0].side)} in the lead" if len(leaders) == 1 else ""
                return f"Week {event.week} ended{lead}."
            case BattleClosed():
                result = f"{plain(event.winner)} won" if event.winner else "a draw"
                return f"{plain(event.name)} is over: {result}."
            case BattleOpened():
                return f"{plain(event.name)} began: {' against '.join(plain(force.side) for force in event.forces)}."
            case TurnFought() if own:
                story = story_for(entry, view)
                return f"{plain(event.name)}, turn {event.turn}" + (f": {story.headline}" if story else " was fought.")
    return ""
