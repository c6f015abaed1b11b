"""Everything that a member's console can show, found without Discord."""

from bot.console.address import Location, row_key
from bot.console.home import home
from bot.console.layout import lay_out_screen
from bot.console.navigation import Navigator
from bot.console.screen import Link
from bot.console.topics import topics
from rules.core.choices import Checklist, Menu, Prompt


def every_screen(view, now):
    """Where Play opens, and then each screen: its address, text, picture's data, components and every item."""
    yield Navigator(view, now, 1).first_due()
    yield from _from(Location("", home(view, topics(view, now))))


def _from(place):
    """A layout holds one page of each menu, so the items are listed too."""
    yield lay_out_screen(place, 1)
    for row in place.screen.rows:
        for item in row.items():
            if isinstance(item, Link | Menu | Checklist):
                yield item.label, item.detail
                yield from _from(place.below(row_key(row.label), item))
            elif isinstance(item, Prompt):
                yield item.label, item.detail, item.question, item.default
            else:
                yield item
