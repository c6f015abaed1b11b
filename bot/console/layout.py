"""A screen as Discord's buttons and select menus, within Discord's limits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.console.address import Location, item_key, row_key
from bot.console.screen import Item, Link, Row, Switch
from bot.messages.post import LONGEST_LABEL, Button
from rules.core.choices import Checkbox, Checklist, Choice, Menu, Prompt
from rules.core.english import shortened
from rules.core.model import Tagged

CONSOLE_ID = r"c:(?P<owner>[0-9]+|[a-z]+\.[^:]*):(?P<address>[\w-]*):(?P<row>[\w-]*):(?P<item>[\w!?-]*)"
"""`owner` is a campaign's id, or the name and state of a console that has no campaign.

`item` is a button's key, a select menu's page, or `!` and the number of a command that waits to be confirmed.
"""
PAGE = "page:"
MOST_ROWS = 5
MOST_IN_A_ROW = 5
MOST_OPTIONS = 25
LONGEST_OPTION = 100
LONGEST_PLACEHOLDER = 150


@dataclass(frozen=True)
class TapButton:
    label: str
    custom_id: str
    main: bool = False


@dataclass(frozen=True)
class SelectOption:
    label: str
    value: str
    description: str = ""
    ticked: bool = False


@dataclass(frozen=True)
class Select:
    placeholder: str
    custom_id: str
    options: Sequence[SelectOption]
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class Layout:
    text: str
    picture: Tagged | None
    rows: Sequence[Select | Sequence[TapButton | Button]]


def custom_id(owner: int | str, address: str, row: str = "", item: str = "") -> str:
    return f"c:{owner}:{address}:{row}:{item}"


def page_of(count: int, page: int) -> range:
    """Which items a page holds. Where there are several pages, each keeps two options for turning."""
    size = count if count <= MOST_OPTIONS else MOST_OPTIONS - 2
    start = min(page, (count - 1) // size) * size if count else 0
    return range(start, min(count, start + size))


class _Labels:
    """Scripts and screen readers know a choice by its label, so no two in a message are alike."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def unique(self, label: str, longest: int) -> str:
        label = shortened(label, longest - len(" (99)"))
        self._used[label.casefold()] += 1
        times = self._used[label.casefold()]
        return label if times == 1 else f"{label} ({times})"


def lay_out_screen(place: Location, owner: int | str, turned: tuple[str, int] = ("", 0)) -> Layout:
    """`turned` is the key of a row that shows a later page, and that page."""
    labels = _Labels()
    rows: list[Select | Sequence[TapButton | Button]] = []
    for row in place.screen.rows:
        key, items = row_key(row.label), list(row.items())
        if not items:
            continue
        if not isinstance(row, Checklist) and row.as_buttons and len(items) <= MOST_IN_A_ROW:
            rows.append([_button(item, custom_id(owner, place.address, key), labels) for item in items])
        else:
            page = turned[1] if turned[0] == key else 0
            rows.append(_select(row, items, custom_id(owner, place.address, key, str(page)), page, labels))
    if len(rows) > MOST_ROWS:
        raise ValueError(f"a screen has {len(rows)} rows: {[row.label for row in place.screen.rows]}")
    return Layout(place.screen.text(), place.screen.picture(), rows)


def _button(item: Item | Checkbox, id: str, labels: _Labels) -> TapButton | Button:
    label = labels.unique(item.label, LONGEST_LABEL)
    if isinstance(item, Button):
        return item.replace(label=label)
    main = item.main if isinstance(item, Link | Prompt) else isinstance(item, Choice | Switch) and item.chosen
    return TapButton(label, id + item_key(item), main)


def _select(
    row: Row | Menu | Checklist, items: Sequence[Item | Checkbox], id: str, page: int, labels: _Labels
) -> Select:
    shown = page_of(len(items), page)
    options = [_option(items[n], labels) for n in shown]
    if shown.start:
        options.insert(0, SelectOption(labels.unique("‹ Earlier", LONGEST_OPTION), f"{PAGE}{page - 1}"))
    if shown.stop < len(items):
        more = f"{len(items) - shown.stop} more"
        options.append(SelectOption(labels.unique("More ›", LONGEST_OPTION), f"{PAGE}{page + 1}", more))
    placeholder = shortened(f"{row.label}: {row.detail}" if row.detail else f"{row.label}…", LONGEST_PLACEHOLDER)
    if not isinstance(row, Checklist):
        return Select(placeholder, id, options)
    least = min(row.least, len(options)) if len(shown) == len(items) else 0
    return Select(placeholder, id, options, least, min(row.most or len(options), len(options)))


def _option(item: Item | Checkbox, labels: _Labels) -> SelectOption:
    """Discord sends nothing when a ticked option is picked again, so only a checklist's are ticked."""
    assert not isinstance(item, Button)
    detail = " · ".join(filter(None, ("✓ chosen" * (isinstance(item, Choice | Switch) and item.chosen), item.detail)))
    ticked = isinstance(item, Checkbox) and item.chosen
    return SelectOption(
        labels.unique(item.label, LONGEST_OPTION), item_key(item), shortened(detail, LONGEST_OPTION), ticked
    )
