"""The console's home screen, and the list of what a player can open from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.console.address import address_of
from bot.console.screen import Link, Row, Screen
from bot.messages.markdown import bold, bullets, lines, plain
from rules.core.state import View

HOME_ROW = "Open"


@dataclass(frozen=True)
class Topic:
    """A battle, the week, a decision. Its link's key changes when the game moves on, so that old taps do nothing."""

    link: Link
    due: bool = False
    """Whether it waits on this player."""
    follows: bool = False
    """Whether an old tap leads here when nothing is due, as to a battle that is held up or over."""

    @property
    def address(self) -> str:
        return address_of([(HOME_ROW, self.link.key or self.link.label)])


Source = Callable[[View, datetime], Iterable[Topic]]


def home(view: View, topics: Iterable[Topic]) -> Screen:
    listed = sorted(topics, key=lambda topic: not topic.due)

    def text() -> str:
        due = [plain(topic.link.label) for topic in listed if topic.due]
        return lines(bold(view.info.name), bullets(due) if due else "Nothing waits on you.")

    return Screen(text, [Row(HOME_ROW, lambda: (topic.link for topic in listed))])
