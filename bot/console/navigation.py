"""What a tap means, and which screen follows it. It reads only the player's view, and changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from bot.console.address import Location, after_jump, item_key, nearest
from bot.console.home import HOME_ROW, Topic, home
from bot.console.layout import PAGE, Layout, lay_out_screen, page_of
from bot.console.screen import NEXT_TURN, Jump, Row, Screen, Switch
from bot.console.topics import topics
from bot.messages.markdown import paragraphs
from rules.core.choices import Checklist, Choice, Prompt
from rules.core.draft import Command
from rules.core.state import View

MOVED_ON = "The turn has moved on. This is how things stand now."
CHANGED = "That choice has gone. This is how things stand now."


@dataclass(frozen=True)
class Tap:
    address: str
    row: str
    item: str
    """A button's key, or the page that a select menu showed."""
    values: Sequence[str] | None = None
    """What was picked in a select menu."""
    typed: str | None = None
    """What was typed in a form."""

    @property
    def key(self) -> str:
        return self.values[0] if self.values else self.item


@dataclass(frozen=True)
class Meaning:
    """The screen to show next, after the command if there is one."""

    address: str
    command: Command | None = None
    quiet: bool = False
    notice: str = ""
    turned: tuple[str, int] = ("", 0)
    state: str | None = None
    """The new state of a console that has no stored campaign."""


class Navigation:
    """The screens that lie below a home screen."""

    def __init__(self, home: Callable[[], Screen], owner: int | str) -> None:
        self._home, self._owner = home, owner

    def _nearest(self, address: str) -> Location:
        return nearest(self._home(), address)

    def first_due(self) -> str:
        return ""

    def _moved_on(self) -> Meaning:
        return Meaning("", notice=CHANGED)

    def meaning(self, tap: Tap) -> Meaning:
        place = self._nearest(tap.address)
        if place.address != tap.address:
            gone = Meaning(place.address, notice=CHANGED) if place.address else self._moved_on()
            return replace(gone, notice="") if tap.key == item_key(NEXT_TURN) else gone
        if not tap.row:
            return Meaning(place.address)
        if page := next((value for value in tap.values or () if value.startswith(PAGE)), None):
            return Meaning(place.address, turned=(tap.row, int(page.removeprefix(PAGE))))
        if isinstance(row := place.row(tap.row), Checklist):
            return _ticked(place, row, int(tap.item), tap.values or ())
        item = place.item(tap.row, tap.key)
        if isinstance(item, Prompt):
            command = None if tap.typed is None else item.command(tap.typed)
            return Meaning(place.after_choice, command, place.screen.quiet)
        if isinstance(item, Choice):
            return Meaning(place.after_choice, item.command, place.screen.quiet)
        if isinstance(item, Switch):
            return Meaning(place.after_choice, state=item.state)
        if isinstance(item, Jump):
            return Meaning(after_jump(place.address, item))
        return Meaning(place.address + tap.row + item_key(item)) if item else Meaning(place.address, notice=CHANGED)

    def prompt(self, tap: Tap) -> Prompt | None:
        place = self._nearest(tap.address)
        item = place.item(tap.row, tap.key) if place.address == tap.address else None
        return item if isinstance(item, Prompt) else None

    def layout(self, meaning: Meaning) -> Layout:
        """A command may end what its screen was for, and then the console goes on to the next thing."""
        place = self._nearest(meaning.address)
        if meaning.address and not place.address:
            place = self._nearest(self.first_due())
        layout = lay_out_screen(place, self._owner, meaning.turned)
        return replace(layout, text=paragraphs(meaning.notice, layout.text))


class Navigator(Navigation):
    """The screens of a campaign."""

    def __init__(self, view: View, now: datetime, owner: int | str) -> None:
        super().__init__(lambda: home(view, self._topics), owner)
        self._view, self._now = view, now

    @cached_property
    def _topics(self) -> list[Topic]:
        return list(topics(self._view, self._now))

    def _nearest(self, address: str) -> Location:
        """A tap inside a topic needs no topic that is listed after it."""
        row = Row(HOME_ROW, lambda: (topic.link for topic in topics(self._view, self._now)))
        place = nearest(Screen(str, [row]), address)
        return place if place.address else Location("", self._home())

    def first_due(self) -> str:
        """Where the console opens when it is not told."""
        due = [topic for topic in self._topics if topic.due]
        return (due or self._topics)[0].address if due or len(self._topics) == 1 else ""

    def _moved_on(self) -> Meaning:
        following = next((topic.address for topic in self._topics if topic.follows), "")
        return Meaning(self.first_due() or following, notice=MOVED_ON)

    def topic(self, key: str) -> Meaning:
        found = next((topic for topic in self._topics if topic.link.key == key), None)
        if found:
            return Meaning(found.address)
        return self._moved_on() if key and self._view.side else Meaning(self.first_due())


def _ticked(place: Location, checklist: Checklist, page: int, picked: Sequence[str]) -> Meaning:
    """The boxes on other pages stay as they are."""
    boxes = list(checklist.items())
    shown = page_of(len(boxes), page)
    values = tuple(box.value for n, box in enumerate(boxes) if (item_key(box) in picked if n in shown else box.chosen))
    if not set(picked) <= {item_key(box) for box in boxes}:
        return Meaning(place.address, notice=CHANGED)
    if not checklist.least <= len(values) <= (checklist.most or len(values)):
        return Meaning(place.address, notice=f"Pick from {checklist.least} to {checklist.most or len(boxes)}.")
    return Meaning(place.after_choice, checklist.command(values), place.screen.quiet)
