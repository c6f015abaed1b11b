"""The journal: each command with its real author, what came of it, and what it overwrote."""

from pydantic import AwareDatetime

from rules.core.charter import Member
from rules.core.dice import Roll
from rules.core.draft import Command
from rules.core.events import Event
from rules.core.model import Frozen, Record, Subkind


class Overwritten(Frozen):
    """A record as it was before a command; None if the command made it."""

    table: str
    id: int
    was: Subkind[Record] | None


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
    command: Subkind[Command] | None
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
        return self.but(command=self.command if own else None, events=events, rolls=(), before=())


def table_of(kind: type[Record]) -> str:
    return str(kind.model_fields["kind"].default)
