"""What the console shows at one time. A screen is built afresh from the player's view at every tap."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.messages.post import Button
from rules.core.choices import Checklist, Choice, Menu, Prompt
from rules.core.model import Tagged


@dataclass(frozen=True)
class Link:
    """Opens a screen below this one."""

    label: str
    screen: Callable[[], "Screen"]
    detail: str = ""
    key: str = ""
    """Names it in addresses, where its label may change."""
    main: bool = False


@dataclass(frozen=True)
class Jump:
    """Goes up some screens, and then down through these links, each given as its row's label and its key."""

    label: str
    up: int = 1
    down: tuple[tuple[str, str], ...] = ()
    detail: str = ""


NEXT_TURN = Jump("Next turn ›")
"""It is tapped once its screen has gone."""


@dataclass(frozen=True)
class Switch:
    """Puts a console that has no stored campaign into another state."""

    label: str
    state: str
    detail: str = ""
    chosen: bool = False


BACK = Jump("‹ Back")
Item = Choice | Menu | Checklist | Prompt | Link | Jump | Switch | Button
"""A `Button` is one such as posts have: it answers in a message of its own, and cannot stand in a select menu."""


@dataclass(frozen=True)
class Row:
    """A select menu or a row of buttons. Unlike a `Menu` of the rules, it may lead to other screens."""

    label: str
    items: Callable[[], Iterable[Item]]
    detail: str = ""
    as_buttons: bool = False


def buttons(*items: Item | None, label: str = "Buttons") -> Row:
    return Row(label, lambda: filter(None, items), as_buttons=True)


@dataclass(frozen=True)
class Screen:
    """A tap also builds each screen on its way, so text and picture are worked out only when they are shown."""

    text: Callable[[], str]
    """Markdown."""
    rows: Sequence[Row | Menu | Checklist]
    """Five at most, with different labels. An empty one is left out."""
    picture: Callable[[], Tagged | None] = lambda: None
    closes: bool = False
    """Whether a choice made here leads back to the screen above."""
    quiet: bool = False
    """Whether it shows the result of a choice itself, and so needs no receipt."""
