"""What other sides know of a ship or an officer that has been out of their sight."""

from typing import Literal, TypeVar

from rules.core.model import Record, Subkind

R = TypeVar("R", bound=Record)


class LastSeen(Record):
    """The id is the ship's or the officer's. A view gives `known` to other sides, in place of the real one."""

    kind: Literal["last-seen"] = "last-seen"
    side: int
    known: Subkind[Record]
    known_to: tuple[int, ...] | None = None
    """For a ship that is not yet public, the other sides that have sighted it."""
    peeked_by: tuple[int, ...] = ()
    """The umpires who have seen such a ship with `/umpire peek`."""

    def seen_by(self, side: int | None) -> bool:
        return False

    def in_place_of(self, real: R, side: int | None) -> R | None:
        if self.known_to is not None and side not in self.known_to:
            return None
        return self.known if isinstance(self.known, type(real)) else real
