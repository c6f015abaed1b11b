"""What happened, for whom to read. An event carries all that its text and picture need."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel

from rules.core.model import Frozen, Tagged


class Ref(Frozen):
    """A ship or an officer, under the name that it had at the time."""

    what: Literal["ship", "officer"]
    id: int
    name: str


class Audience(Frozen):
    sides: tuple[int, ...] = ()
    users: tuple[int, ...] = ()


class Event(Tagged):
    audience: Audience | None = None
    """None is everyone. A fact that is partly secret is two events."""

    def seen_by(self, user: int, side: int | None) -> bool:
        return self.audience is None or user in self.audience.users or side in self.audience.sides

    @property
    def is_quiet(self) -> bool:
        """Whether others may not even learn that there is such an event."""
        return False

    def refs(self) -> set[Ref]:
        """Every ship and officer that the event names."""
        return set(_refs(self))


def _refs(value: Any) -> Iterator[Ref]:
    if isinstance(value, Ref):
        yield value
    elif isinstance(value, BaseModel | tuple):
        for part in value if isinstance(value, tuple) else value.__dict__.values():
            yield from _refs(part)


class Notice(Event):
    """A sentence that format 1 or 2 stored."""

    kind: Literal["notice"] = "notice"
    text: str
    about: tuple[Ref, ...] = ()
    when: AwareDatetime | None = None
    """A time to show after the text."""
    mentions: tuple[int, ...] = ()
    """Members to mention."""
    quiet: bool = False
    """That it was given is sealed too, so no public post has a button to read it."""

    @property
    def is_quiet(self) -> bool:
        return self.quiet


class DieCheck(Event):
    """One die against one number, as format 1 or 2 stored it."""

    kind: Literal["throw"] = "throw"
    subject: Ref
    what: str
    die: int
    need: int | None = None
    result: str


class Speech(Event):
    """Something said in character. One without text only tells the channel that it was said."""

    kind: Literal["speech"] = "speech"
    speaker: Ref
    aboard: Ref | None = None
    to: Ref | None = None
    text: str | None
    mentions: tuple[int, ...] = ()


class DiceRolled(Event):
    kind: Literal["dice-rolled"] = "dice-rolled"
    who: str
    dice: str
    faces: tuple[int, ...]
    total: int
    reason: str | None


class SecretCommitted(Event):
    kind: Literal["secret-committed"] = "secret-committed"
    label: str
    commitment: str


class SecretRevealed(Event):
    kind: Literal["secret-revealed"] = "secret-revealed"
    label: str
    secret: str
    earlier: tuple[str, ...] = ()
    """Those that it replaced, oldest first."""


class SmallPrint(Event):
    """A remark under a post, which is never the gist of a receipt."""


class Footnote(SmallPrint):
    """Small print that format 1 or 2 stored."""

    kind: Literal["footnote"] = "footnote"
    text: str


class RuledByUmpire(SmallPrint):
    kind: Literal["ruled-by-umpire"] = "ruled-by-umpire"
    umpire: str
    reason: str | None


class UmpireActedFor(SmallPrint):
    kind: Literal["umpire-acted-for"] = "umpire-acted-for"
    umpire: str
    sides: tuple[str, ...]


class DiceTyped(SmallPrint):
    kind: Literal["dice-typed"] = "dice-typed"
    faces: tuple[int, ...]
    used: bool


class SecretWithheld(SmallPrint):
    """It made hidden rolls, so it is revealed only when the campaign ends."""

    kind: Literal["secret-withheld"] = "secret-withheld"
    label: str
