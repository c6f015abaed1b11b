"""Remarks under a post: who acted for whom, why, and what became of dice."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.core.events import DiceTyped, RuledByUmpire, SecretWithheld, UmpireActedFor


def _small(text: str) -> Post:
    return Post(f"-# {plain(text)}")


@render.register
def _(event: RuledByUmpire) -> Post:
    return _small(f"Ruled by umpire {event.umpire}" + (f": {event.reason}" if event.reason else "."))


@render.register
def _(event: UmpireActedFor) -> Post:
    return _small(f"Umpire {event.umpire} acted for {listed(event.sides)}.")


@render.register
def _(event: DiceTyped) -> Post:
    head = "Dice typed in from the table" if event.used else "Typed dice not needed"
    return _small(f"{head}: {' '.join(map(str, event.faces))}")


@render.register
def _(event: SecretWithheld) -> Post:
    return _small(f"The dice secret of {event.label} made hidden rolls, so it is revealed at the end.")
