"""Screens that ask one question, and lead back once it is answered."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.console.screen import BACK, Item, Jump, Link, Row, Screen, buttons
from bot.messages.markdown import bold, lines, plain
from rules.battle.tabletop_choices import TabletopQuestion
from rules.core.choices import Checklist, Choice, Menu

HOME = Jump("‹ Home")
MOST_AS_BUTTONS = 4


def asking_first(label: str, question: str, *answers: Choice, detail: str = "", key: str = "") -> Link:
    """`question` is markdown."""
    return Link(label, lambda: Screen(lambda: question, [buttons(BACK, *answers)], closes=True), detail, key)


def prompted(items: Iterable[Item], trail: tuple[str, ...]) -> Iterator[Item]:
    """Each menu among the items gets a screen of its own, headed by the answers that led to it.

    `trail` begins with a name for the screen that the items are on.
    """
    for item in items:
        if isinstance(item, Menu | Checklist):
            yield Link(item.label, partial(_screen, item, (*trail, item.label)), item.detail)
        else:
            yield item


def row_of(menu: Menu, *trail: str) -> Row:
    return Row(menu.label, lambda: prompted(menu.items(), trail), menu.detail)


def _screen(menu: Menu | Checklist, trail: tuple[str, ...]) -> Screen:
    """A few answers that need no explaining are buttons, which take one tap where a menu takes two."""
    heading, back = " › ".join(map(bold, trail)), [BACK, *[Jump("Cancel", up=len(trail) - 1)] * (len(trail) > 2)]
    if isinstance(menu, Checklist):
        return Screen(lambda: heading, [menu, buttons(*back)], closes=True)
    question, items = menu.question if isinstance(menu, TabletopQuestion) else "", list(prompted(menu.items(), trail))
    few = len(items) <= MOST_AS_BUTTONS and not any(getattr(item, "detail", "") for item in items)
    text = lines(heading, plain(question) * few)
    return Screen(lambda: text, [Row(question or "Choose", lambda: items, as_buttons=few), buttons(*back)], closes=True)
