"""What a player may do now, as data from which the console makes its buttons and menus.

Only legal choices are listed. Nothing here is stored.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from rules.core.draft import Command
from rules.core.model import Tagged


@dataclass(frozen=True)
class Choice:
    label: str
    """Unique in its menu. It names the choice; what changes from tap to tap goes in `detail`."""
    command: Command
    detail: str = ""
    """Its cost and likely effect."""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """Choices, most useful first. They are worked out only when the menu is shown."""

    label: str
    items: Callable[[], Iterable["Item"]]
    detail: str = ""
    """What is chosen now, or what the menu holds."""
    as_buttons: bool = False
    """For five items at most."""
    stays_open: bool = False
    """Whether several of its choices are usually made in a row."""
    picture: Callable[[], Tagged] | None = None
    """Shown while it or a menu below it is open, in place of the screen's."""


@dataclass(frozen=True)
class Checkbox:
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Checklist:
    """A menu from which several are picked at once."""

    label: str
    items: Callable[[], Iterable[Checkbox]]
    command: Callable[[tuple[str, ...]], Command]
    """Given the values that are picked."""
    detail: str = ""
    least: int = 1
    most: int | None = None


@dataclass(frozen=True)
class Prompt:
    """A choice that needs words, such as a letter or a name. It opens a form with one field."""

    label: str
    question: str
    command: Callable[[str], Command]
    detail: str = ""
    default: str = ""
    longest: int = 100
    main: bool = False
    """Whether, as a button, it is the one to press."""


Item = Choice | Menu | Checklist | Prompt


def submenu(label: str, items: Callable[[], Iterator[Item]], detail: str = "", stays: bool = False) -> Iterator[Menu]:
    """The menu, unless it would be empty. Only its first item is worked out to tell."""
    if next(items(), None) is not None:
        yield Menu(label, items, detail, stays_open=stays)


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def damage_words(damage: float) -> str:
    return f"about {damage:.0f} damage" if damage >= 1 else "under 1 damage"
