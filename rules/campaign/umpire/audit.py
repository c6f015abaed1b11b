"""What `/umpire audit` shows: which entries an umpire may know of, and the values that they changed."""

from typing import Literal

from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.journal import Entry
from rules.core.state import View


class ValueChanged(Event):
    """It is not posted. Of an entry's, a reader is shown the last that they may see. None is a sealed value."""

    kind: Literal["value-changed"] = "value-changed"
    subject: str
    field: str
    old: str | None
    new: str | None

    @property
    def is_quiet(self) -> bool:
        return True


def note_change(draft: Draft, subject: str, field: str, old: object, new: object) -> None:
    """For a value that is public."""
    draft.emit(ValueChanged(subject=subject, field=field, old=str(old), new=str(new)))


def is_listed_for(entry: Entry, view: View) -> bool:
    """An umpire who plays is not told that another side has given a sealed order."""
    own = view.side in (None, entry.side) or entry.author.id == view.user
    return own or any(event.seen_by(view.user, view.side) for event in entry.events)


def summary_for(entry: Entry, reader: View | None) -> str:
    """With no reader, for everyone. If the outcome is sealed from them, so is what was typed."""
    if reader and (entry.author.id == reader.user or (reader.side and reader.side == entry.side)):
        return entry.summary
    sealed = (event for event in entry.events if event.audience and event.audience.sides and not event.is_quiet)
    withheld = any(reader is None or not event.seen_by(reader.user, reader.side) for event in sealed)
    return entry.summary.partition(" (")[0] if withheld else entry.summary
