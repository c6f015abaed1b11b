"""Consoles that have no stored campaign. Each keeps what it must remember in its components' ids."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.console.layout import Layout
from bot.console.navigation import Meaning, Navigation, Tap
from bot.console.sending import drawn, show
from bot.interactions.context import Context, refusal_posts
from bot.messages.markdown import lines
from bot.services.workers import off_loop
from rules.core.refusal import Refusal

STANDALONES: dict[str, "Standalone"] = {}


@dataclass(frozen=True)
class Standalone:
    """Making one registers it. Its state is a short text with no colon, which shares an id with the address."""

    name: str
    """Lower-case letters."""
    navigation: Callable[[Context, str], Navigation]
    """The screens in a state, made with `owner(state)`. It runs off the event loop."""
    carry_out: Callable[[Context, str, Meaning], Awaitable[Layout]]
    """Given a tap that means a command, what to show next. A refusal is shown above the screen that was tapped."""

    def __post_init__(self) -> None:
        STANDALONES[self.name] = self

    def owner(self, state: str) -> str:
        return f"{self.name}.{state}"

    async def layout(self, context: Context, state: str, meaning: Meaning) -> Layout:
        return await off_loop(lambda: self.navigation(context, state).layout(meaning))

    async def open(self, context: Context, state: str = "") -> None:
        await show(context, await off_loop(drawn, await self.layout(context, state, Meaning(""))))

    async def answer(self, context: Context, state: str, tap: Tap) -> Layout:
        navigation = await off_loop(self.navigation, context, state)
        try:
            meaning = await off_loop(navigation.meaning, tap)
            if meaning.command:
                return await self.carry_out(context, state, meaning)
        except Refusal as refusal:
            meaning = Meaning(tap.address, notice=lines(*(post.text for post in refusal_posts(refusal))))
        if meaning.state is not None:
            return await self.layout(context, meaning.state, replace(meaning, state=None))
        return await off_loop(navigation.layout, meaning)


def standalone_of(owner: str) -> tuple[Standalone, str]:
    name, _, state = owner.partition(".")
    if name not in STANDALONES:
        raise Refusal("That message is from an older Wardroom. Give the command again.")
    return STANDALONES[name], state
