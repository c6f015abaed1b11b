"""A member who can only tap: they see the texts, buttons and menus of the messages that Discord shows them."""

from collections import deque
from dataclasses import dataclass

import simcord

from bot.sandbox import simcord_patches
from tests.bot.helpers import assert_within_discords_limits

ALL_DONE = "Nothing waits on you."
WAYS_HOME = ("‹ Home", "Cancel", "‹ Fleet", "‹ Week", "‹ Battle", "‹ Back", "More")
FARTHEST_FROM_HOME = 9


@dataclass(frozen=True)
class Control:
    """A button, or one option of a menu."""

    message: object
    component: dict
    option: dict | None = None

    @property
    def label(self):
        return (self.option or self.component)["label"]

    @property
    def detail(self):
        return (self.option or {}).get("description") or ""

    @property
    def menu(self):
        return self.component.get("placeholder") or ""

    @property
    def main(self):
        return self.component.get("style") == 1

    @property
    def confirms(self):
        return ":!" in self.component["custom_id"]

    @property
    def in_place(self):
        return self.component["custom_id"].startswith("c:")


def rows_of(message):
    return [
        [Control(message, each, option) for each in row["components"] for option in each.get("options", [None])]
        for row in message.components
    ]


def controls_of(message):
    return [control for row in rows_of(message) for control in row]


def text_of(message):
    parts = (embed.get(part) for embed in message.embeds for part in ("title", "description"))
    return "\n".join(filter(None, (message.content, *parts)))


class Phone:
    """Every tap must be answered, with no refusal or error, in messages that Discord would take."""

    def __init__(self, server, name):
        self.server, self.name, self.member = server, name, server.member(name)
        self.consoles = []
        """Oldest first."""
        self.taps = 0
        self.trail = deque(maxlen=12)

    @property
    def console(self):
        return self.consoles[-1]

    @property
    def text(self):
        return text_of(self.console)

    def fail(self, what):
        raise AssertionError(f"{self.name}: {what}\nafter {list(self.trail)}")

    def _messages(self):
        return simcord_patches.stored_messages(self.server.env)

    def on_posts(self, label):
        """Buttons on public posts, oldest first."""
        posts = (message for message in self._messages() if not message.is_ephemeral)
        return [control for post in posts for control in controls_of(post) if control.label == label]

    def find(self, *starts, menu=""):
        """The first control in the console whose label begins with one of these, by their order."""
        controls = [control for control in controls_of(self.console) if control.menu.startswith(menu)]
        return next((control for start in starts for control in controls if control.label.startswith(start)), None)

    async def tap(self, control, *others):
        """`others` are ticked with it in a checklist. Returns the messages that were sent or edited."""
        self.taps += 1
        self.trail.append(control.label)
        before = {message.id: message.embeds for message in self._messages()}
        message, id = simcord.ResponseMessage(self.server.env, control.message), control.component["custom_id"]
        if control.option:
            values = [each.option["value"] for each in (control, *others)]
            result = await self.member.select(message, values, custom_id=id)
        else:
            result = await self.member.click(message, custom_id=id)
        changed = [message for message in self._messages() if before.get(message.id) is not message.embeds]
        replies = [message for message in changed if message.is_ephemeral]
        if errors := self.server.errors():
            self.fail(errors[0])
        if not (replies or result.modal):
            self.fail("no answer")
        for text in map(text_of, replies):
            if any(line.startswith("⚠ ") for line in text.split("\n")[:1]):
                self.fail(text)
        assert_within_discords_limits(self.server, changed)
        return changed

    async def play(self, button=None):
        changed = await self.tap(button or self.on_posts("Play")[-1])
        self.consoles.append(next(message for message in changed if message.is_ephemeral))

    async def agree(self):
        """To the console's question, if it asks one."""
        if answer := next((control for control in controls_of(self.console) if control.confirms), None):
            await self.tap(answer)

    @property
    def at_home(self):
        """A campaign that is over has an empty home."""
        return all(control.menu == "Open…" for control in controls_of(self.console))

    def way_home(self):
        buttons = {control.label: control for control in controls_of(self.console) if not control.option}
        return next((buttons[label] for label in WAYS_HOME if label in buttons), None)

    def check_screen(self):
        if not (self.way_home() or (self.at_home and (self.console.components or ALL_DONE in self.text))):
            self.fail(f"no way back from {self.text!r}")

    async def go_home(self):
        for _ in range(FARTHEST_FROM_HOME):
            if self.at_home:
                return
            self.check_screen()
            await self.tap(self.way_home())
        self.fail(f"no way home from {self.text!r}")
