"""An event as a post. Each package of the rules has a module beside this one that registers its events."""

from functools import singledispatch

from bot.messages.markdown import bold, plain, prose, when
from bot.messages.post import Post
from rules.core.events import DiceRolled, DieCheck, Event, Footnote, Notice, SecretCommitted, SecretRevealed, Speech

NEGLIGIBLE = 0.0005
"""A chance that would be shown as 0.0%."""


@singledispatch
def render(event: Event) -> Post:
    raise TypeError(f"no renderer for {event.kind}")


def percent(chance: float) -> str:
    return "under 0.1%" if 1e-12 < chance < NEGLIGIBLE else f"{chance:.1%}"


def rolled(die: int, need: int | None) -> str:
    if need is None:
        return f"rolled **{die}**"
    return f"rolled **{die}**, needing {need}{'+' * (need != 6)}"


@render.register
def _(event: Notice) -> Post:
    return Post(prose(event.text) + (f" {when(event.when)}." if event.when else ""), mentions=event.mentions)


@render.register
def _(event: DieCheck) -> Post:
    return Post(
        f"🎲 {plain(event.subject)} {plain(event.what)}: {rolled(event.die, event.need)}; {plain(event.result)}."
    )


@render.register
def _(event: Speech) -> Post:
    who = bold(event.speaker) + (f" of {plain(event.aboard)}" if event.aboard else "")
    if event.to is None:
        return Post(f"🗨️ {who}:\n> {plain(event.text or '')}")
    if event.text is None:
        return Post(f"📡 {who} hails {bold(event.to)} on a closed channel.", mentions=event.mentions)
    return Post(f"📡 {who} to {bold(event.to)}:\n> {plain(event.text)}", mentions=event.mentions)


@render.register
def _(event: DiceRolled) -> Post:
    reason = f" for {plain(event.reason)}" if event.reason else ""
    return Post(
        f"🎲 {plain(event.who)} rolls {event.dice}{reason}: {' '.join(map(str, event.faces))} → **{event.total}**"
    )


@render.register
def _(event: SecretCommitted) -> Post:
    return Post(f"-# Dice commitment for {plain(event.label)}: `{event.commitment}`")


@render.register
def _(event: SecretRevealed) -> Post:
    secrets = (*event.earlier, event.secret)
    return Post("\n".join(f"-# Dice secret of {plain(event.label)}: `{secret}`" for secret in secrets))


@render.register
def _(event: Footnote) -> Post:
    return Post(f"-# {plain(event.text)}")
