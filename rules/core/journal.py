"""The journal: each command with its real author, what came of it, and what it overwrote."""

from typing import ClassVar

from pydantic import AwareDatetime

from rules.core.dice.rolls import Roll
from rules.core.english import shortened
from rules.core.events import Event
from rules.core.model import Frozen, Record, Subkind, Tagged
from rules.core.names import tidy
from rules.core.participants import Member


class LoggedCommand(Tagged):
    """As much of a command as a reader of the journal needs."""

    sealed: ClassVar[bool] = False
    """Whether only its own side may learn what it said."""

    def summary_without(self, *secrets: str) -> str:
        given = self.model_dump(exclude_defaults=True, exclude={"kind", *secrets})
        plain = {name: value for name, value in given.items() if isinstance(value, str | int)}
        details = ", ".join(f"{name} {shortened(tidy(str(value)), 40)}" for name, value in plain.items())
        return self.kind.replace("-", " ") + (f" ({details})" if details else "")


class Overwritten(Frozen):
    """A record as it was before a command; None if the command made it."""

    table: str
    id: int
    was: Subkind[Record] | None
    omitted: tuple[tuple[str, int], ...] = ()
    """For each of its `growing` fields, how many first items `was` leaves out because the command kept them."""

    @classmethod
    def of(cls, kind: type[Record], id: int, was: Record | None, now: Record | None) -> "Overwritten":
        omitted = {}
        if was and now:
            shared = ((field, _shared_start(getattr(was, field), getattr(now, field))) for field in kind.growing)
            if omitted := {field: length for field, length in shared if length}:
                was = was.replace(**{field: getattr(was, field)[length:] for field, length in omitted.items()})
        return cls(table=table_of(kind), id=id, was=was, omitted=tuple(omitted.items()))

    def restored(self, now: Record | None) -> Record | None:
        """The whole of what it was, given the record as the command left it."""
        if not (self.was and self.omitted):
            return self.was
        starts = {field: getattr(now, field)[:length] for field, length in self.omitted}
        return self.was.replace(**{field: start + getattr(self.was, field) for field, start in starts.items()})


def _shared_start(old: tuple[object, ...], new: tuple[object, ...]) -> int:
    if new[: len(old)] == old:
        return len(old)
    return next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))


class Entry(Frozen):
    number: int
    at: AwareDatetime
    week: int
    author: Member
    side: int | None
    """The side that the command was given for, whoever gave it."""
    battle: int | None
    concerns: int | None = None
    """The battle whose story it is part of, which includes the entries that open and close it."""
    command: Subkind[LoggedCommand] | None
    """None in a copy for someone who may not read it."""
    summary: str
    """What anyone may know of the command."""
    events: tuple[Subkind[Event], ...]
    rolls: tuple[Roll, ...] = ()
    before: tuple[Overwritten, ...] = ()
    final: bool = False
    undone: bool = False

    def as_seen_by(self, user: int, side: int | None) -> "Entry":
        own = side is not None and side == self.side
        events = tuple(event for event in self.events if event.seen_by(user, side))
        return self.replace(command=self.command if own else None, events=events, rolls=(), before=())


def table_of(kind: type[Record]) -> str:
    return str(kind.model_fields["kind"].default)
