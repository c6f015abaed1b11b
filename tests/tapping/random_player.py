"""A player who taps at random, and then does what the console says is due."""

from tests.tapping.phone import ALL_DONE, WAYS_HOME, Phone, controls_of, rows_of

MOST_TAPS_TO_FINISH = 250
ENDINGS = ("Concede", "Leave", "Offer a draw", "Accept draw", "Accept the draw", "Go away", "Over 20")
"""These cut a game short, so they are seldom tapped."""
FINISHING = ("Send", "Carry on")


class RandomPlayer(Phone):
    def __init__(self, server, name, random):
        super().__init__(server, name)
        self.random = random
        self.labels = set()

    def _pick(self, message, allowed):
        """A row first, so that a long menu does not crowd out the buttons."""
        rows = [kept for row in rows_of(message) if (kept := list(filter(allowed, row)))]
        return self.random.choice(self.random.choice(rows)) if rows else None

    def _wanted(self, control):
        rare = control.label.startswith((*ENDINGS, *FINISHING))
        return self.random.random() < (0.03 if rare else 0.3 if control.label in WAYS_HOME else 1)

    async def _tap_at_random(self, message, allowed):
        if control := self._pick(message, allowed):
            others = [c for c in controls_of(message) if c.component is control.component and c.label != control.label]
            least, most = control.component.get("min_values", 1), control.component.get("max_values", 1)
            self.labels.add(control.label)
            await self.tap(control, *self.random.sample(others, self.random.randint(max(least, 1), most) - 1))

    async def wander(self, taps):
        """It starts from Play on the newest post or an old one, or from an old console as it was left."""
        luck = self.random.random()
        if luck < 0.3 and self.consoles:
            self.consoles.append(self.consoles.pop(self.random.randrange(len(self.consoles))))
            await self._tap_at_random(self.console, _still_stands)
        else:
            await self.play(self.random.choice(self.on_posts("Play")) if luck < 0.45 else None)
        for _ in range(taps):
            self.check_screen()
            await self._tap_at_random(self.console, self._wanted)

    async def finish(self):
        """Does the first thing that is due. False if there is none."""
        await self.go_home()
        if ALL_DONE in self.text or not await self._open_first():
            return False
        began, due = self.taps, self.console.components
        for _ in range(MOST_TAPS_TO_FINISH):
            self.check_screen()
            if finishing := self.find(*FINISHING):
                await self.tap(finishing)
                await self.agree()
                return True
            await self._tap_at_random(self.console, lambda c: c.in_place and self._wanted(c))
            if self.at_home or (self.taps - began > 5 and self.console.components != due):
                return True
        return self.fail(f"no tap leads on from {self.text!r}")

    async def _open_first(self):
        """The home that was shown may be out of date, and then so is its menu."""
        await self.tap(controls_of(self.console)[0])
        return bool(self.console.components)


def _still_stands(control):
    """A form or a confirmation of an earlier turn is rightly refused."""
    return control.in_place and not control.confirms
