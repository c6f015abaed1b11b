"""A member who uses the console on a `Table`, with no Discord."""

import re

from bot.console.layout import CONSOLE_ID, Select, TapButton
from bot.console.navigation import Navigator, Tap
from bot.console.notices import result
from bot.messages.post import LONGEST_EMBED
from rules import engine
from rules.core.draft import NeedsConfirmation


class Console:
    def __init__(self, table, member, topic=""):
        self.table, self.member, self.topic, self.given, self.result = table, member, topic, [], ""
        self.open()

    def _navigator(self):
        return Navigator(engine.view(self.table.campaign, self.member.id), self.table.now, 1)

    def open(self):
        navigator = self._navigator()
        self.layout = navigator.layout(navigator.topic(self.topic))
        return self

    @property
    def text(self):
        return self.layout.text

    @property
    def taps(self):
        """By label."""
        taps = {}
        for row in self.layout.rows:
            if isinstance(row, Select):
                taps |= {option.label: _tap(row.custom_id, [option.value]) for option in row.options}
            else:
                taps |= {each.label: _tap(each.custom_id) for each in row if isinstance(each, TapButton)}
        return taps

    @property
    def other_buttons(self):
        """Those that answer in a message of their own, as a trial does."""
        rows = (row for row in self.layout.rows if not isinstance(row, Select))
        return [each for row in rows for each in row if not isinstance(each, TapButton)]

    def tap(self, *labels):
        for label in labels:
            assert label in self.taps, list(self.taps)
            self.send(self.taps[label])
        return self

    def send(self, tap):
        meaning = self._navigator().meaning(tap)
        if meaning.command:
            try:
                entry = self.table.do(meaning.command, self.member)
            except NeedsConfirmation as question:
                entry = self.table.do(question.confirmed, self.member)
            self.given.append(meaning.command)
            self.result = result(entry, engine.view(self.table.campaign, self.member.id))
        self.layout = self._navigator().layout(meaning)
        assert 0 < len(self.text) <= LONGEST_EMBED
        return meaning

    def wander(self, random, avoid=()):
        """From its topic to one command. No screen on the way is without a way on and a way back."""
        self.open()
        for _ in range(12):
            onward = [label for label in self.taps if not label.startswith(("‹", "Cancel"))]
            assert len(onward) < len(self.taps) or self.text.startswith(("**Test**", "The turn has moved on"))
            if not (allowed := [label for label in onward if label not in avoid]):
                assert onward or self.other_buttons or "‹ Battle" in self.taps or not self.taps, self.text
                return
            rows = {self.taps[label].row for label in allowed}
            row = random.choice(sorted(rows))
            if self.send(self.taps[random.choice([each for each in allowed if self.taps[each].row == row])]).command:
                return


def _tap(custom_id, values=None):
    id = re.fullmatch(CONSOLE_ID, custom_id)
    return Tap(id["address"], id["row"], id["item"], values)
