"""Finding a screen again from a component's custom id.

An address is the way down from the home screen: for each step, a hash of a row's label and of an item's key. It holds
no state, so a console works after any restart, and an address that leads nowhere means that the game has moved on.
"""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2s

from bot.console.screen import BACK, Item, Jump, Link, Row, Screen, buttons
from rules.core.choices import Checkbox, Checklist, Menu, Prompt

ROW_KEY = 3
ITEM_KEY = 5
STEP = ROW_KEY + ITEM_KEY
PROMPT = "?"
"""Begins the key of an item that opens a form, which must be known before the tap is acknowledged."""
MOST_STEPS = 8
"""With the longest campaign id, row and item, a ninth would pass Discord's 100 characters."""


def _hashed(text: str, length: int) -> str:
    return urlsafe_b64encode(blake2s(text.encode(), digest_size=6).digest()).decode()[:length]


def row_key(label: str) -> str:
    return _hashed(label, ROW_KEY)


def item_key(item: Item | Checkbox) -> str:
    if isinstance(item, Prompt):
        return PROMPT + _hashed(item.label, ITEM_KEY - len(PROMPT))
    return _hashed(item.key if isinstance(item, Link) and item.key else item.label, ITEM_KEY)


def address_of(steps: Iterable[tuple[str, str]]) -> str:
    return "".join(row_key(row) + _hashed(key, ITEM_KEY) for row, key in steps)


def after_jump(address: str, jump: Jump) -> str:
    return address[: max(0, len(address) - jump.up * STEP)] + address_of(jump.down)


@dataclass(frozen=True)
class Location:
    """A screen, with its address and the place above it."""

    address: str
    screen: Screen
    above: "Location | None" = None

    def row(self, key: str) -> Row | Menu | Checklist | None:
        return next((row for row in self.screen.rows if row_key(row.label) == key), None)

    def item(self, row: str, key: str) -> Item | None:
        found = self.row(row)
        items = found.items() if isinstance(found, Row | Menu) else ()
        return next((item for item in items if item_key(item) == key), None)

    def below(self, row: str, item: Item | None) -> "Location | None":
        """Where an item leads, if it is one that opens a screen."""
        if isinstance(item, Link):
            screen = item.screen()
        elif isinstance(item, Menu | Checklist):
            closes = not (isinstance(item, Menu) and item.stays_open)
            screen = replace(self.screen, rows=(item, buttons(BACK)), closes=closes)
            if isinstance(item, Menu) and item.picture:
                screen = replace(screen, picture=item.picture)
        else:
            return None
        if len(self.address) >= MOST_STEPS * STEP:
            raise ValueError(f"{item.label} is more than {MOST_STEPS} screens deep")
        return Location(self.address + row + item_key(item), screen, self)

    @property
    def after_choice(self) -> str:
        return self.above.after_choice if self.above and self.screen.closes else self.address


def nearest(home: Screen, address: str) -> Location:
    """The place at this address, or the last one on the way that still exists."""
    place = Location("", home)
    for start in range(0, len(address), STEP):
        row, key = address[start : start + ROW_KEY], address[start + ROW_KEY : start + STEP]
        if (below := place.below(row, place.item(row, key))) is None:
            break
        place = below
    return place
