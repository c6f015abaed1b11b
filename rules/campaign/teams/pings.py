"""Whom an entry may not ping, and the pings that wait for quiet hours to end."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from rules.battle.events import DecisionAsked
from rules.battle.orders.events import ComputerStoodIn
from rules.campaign.events import Reminded
from rules.campaign.news import Gazette
from rules.campaign.player_events import PlayerJoined, PlayerReplaced
from rules.campaign.teams.attendance import is_covered
from rules.campaign.teams.events import DisputeClosed, ShipsHandedOver, SideCovered, StillOwed, WeekMissed
from rules.campaign.teams.ping_settings import HeldPing, PingSettings, ping_settings
from rules.campaign.todo import owed_by
from rules.core.draft import Draft
from rules.core.events import Event, Speech
from rules.core.state import Campaign

_ASKING_NOTHING = (Speech, ComputerStoodIn, PlayerJoined, PlayerReplaced, ShipsHandedOver, WeekMissed, DisputeClosed)


def _asked(events: Iterable[Event]) -> Iterator[int]:
    """Those of whom the public events ask something."""
    for event in events:
        if event.audience or isinstance(event, _ASKING_NOTHING):
            continue
        if isinstance(event, DecisionAsked):
            yield event.player
        elif isinstance(event, Gazette | Reminded):
            yield from (debt.player for debt in event.owed if debt.chores != debt.asked)
        else:
            yield from getattr(event, "mentions", ())


def not_to_ping(campaign: Campaign, events: Iterable[Event], at: datetime) -> set[int]:
    asked = set(_asked(events))
    return {
        each.id
        for each in campaign.all(PingSettings)
        if each.level == "never" or (each.level == "due" and each.id not in asked) or each.quiet_until(at)
    }


def hold_pings(draft: Draft) -> None:
    """After a command."""
    for settings in draft.each(PingSettings, set(_asked(draft.events))):
        if settings.level != "never" and (until := settings.quiet_until(draft.now)):
            held = draft.find(HeldPing, settings.id) or HeldPing(id=settings.id, until=until)
            sides = (e.side_id for e in draft.events if isinstance(e, SideCovered) and settings.id in e.mentions)
            draft.put(held.replace(until=until, covered=tuple(dict.fromkeys((*held.covered, *sides)))))


def send_held_ping(draft: Draft, held: HeldPing) -> None:
    """It tells only of what is still owed. After a pause or an outage, it may be quiet hours again."""
    draft.undoable = False
    settings = ping_settings(draft, held.id)
    if until := settings.quiet_until(draft.now):
        draft.update(held, until=until)
        return
    draft.drop(HeldPing, held.id)
    if settings.level == "never":
        return
    if items := owed_by(draft, held.id, draft.now):
        dues = (getattr(item.question, "due", None) if item.question else draft.info.week_due for item in items)
        due = min(filter(None, dues), default=None)
        draft.emit(StillOwed(chores=tuple(item.text for item in items), due=due, mentions=(held.id,)))
    for side in (side for side in held.covered if is_covered(draft, side)):
        draft.emit(SideCovered(side=draft.side_name(side), side_id=side, mentions=(held.id,)))
