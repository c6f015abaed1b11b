"""Hails and officers' actions, and their reactions: as a player is offered them, and once they are paid for."""

from functools import singledispatch
from typing import NamedTuple

from bot.messages.markdown import bold, plain, prose
from bot.messages.officers import cost
from bot.messages.post import Post
from bot.messages.render import render, rolled
from rules.battle.events import Question, Reacted, Reaction, StoredReaction
from rules.battle.officers.events import (
    ActionDropped,
    ActionSpentByAnother,
    ActionUsed,
    AvoidHit,
    Hailed,
    HailedByAnother,
    HailNotMade,
    SaveLife,
    SaveSystem,
)
from rules.core.english import count
from rules.officers.actions import actions

_QUARTERS = ("none", "a quarter", "half", "three quarters")


class ReactionWords(NamedTuple):
    """Without markdown."""

    label: str
    result: str


@singledispatch
def reaction_words(reaction: Reaction) -> ReactionWords:
    """Each game registers its own."""
    raise TypeError(f"no words for {reaction.kind}")


@reaction_words.register
def _(reaction: StoredReaction) -> ReactionWords:
    return ReactionWords(reaction.label, reaction.result)


def label_of(question: Question) -> str:
    return reaction_words(question.reaction).label


@render.register
def _(event: Reacted) -> Post:
    paid, result = event.paid, plain(reaction_words(event.reaction).result)
    return Post(f"⭐ {bold(paid.officer)} of {plain(event.ship)} uses `{paid.action}`: {result} ({cost(paid)}).")


@reaction_words.register
def _(reaction: SaveSystem) -> ReactionWords:
    return ReactionWords(f"Save {reaction.tag}", f"{reaction.system} is saved")


@reaction_words.register
def _(reaction: AvoidHit) -> ReactionWords:
    damage = f"{reaction.points} damage from {reaction.firer}"
    return ReactionWords(f"Avoid {damage}", f"the {damage} is avoided")


@reaction_words.register
def _(reaction: SaveLife) -> ReactionWords:
    return ReactionWords(f"Save {reaction.officer}", f"{reaction.officer} lives, injured")


@render.register
def _(event: HailNotMade) -> Post:
    return Post(prose(f"{event.ship.name} spent nothing on its hail to {event.target}. {event.refusal}"))


def answer_to_hail(die: int, need: int) -> str:
    return "They strike their colours." if die >= need else "They fight on."


@render.register
def _(event: Hailed) -> Post:
    reply = answer_to_hail(event.die, event.need)
    lost = (
        f"{count(event.rows, 'hull row')} filled" if event.measure == "rows" else f"{_QUARTERS[event.rows]} of it lost"
    )
    return Post(
        f"📡 {bold(event.paid.officer)} of {plain(event.ship)} calls on {bold(event.target)} to surrender "
        f"({cost(event.paid)}). With {lost}, {rolled(event.die, event.need)}. {reply}"
    )


@render.register
def _(event: HailedByAnother) -> Post:
    return Post(prose(f"{event.by} had {event.ship.name} hail {event.target}."))


@render.register
def _(event: ActionSpentByAnother) -> Post:
    return Post(prose(f"{event.by} spent {event.action} aboard {event.ship.name}."))


@render.register
def _(event: ActionUsed) -> Post:
    paid, against = event.paid, f" against {plain(event.firer)}" if event.firer else ""
    result = f"{event.patient.name} is fit again" if event.patient else actions()[paid.action].games[event.game]
    who = f"{bold(paid.officer)} of {plain(event.ship)}"
    return Post(f"⭐ {who} uses `{paid.action}`{against}: {plain(result)} ({cost(paid)}).")


@render.register
def _(event: ActionDropped) -> Post:
    return Post(prose(f"{event.ship.name} spent nothing on {event.action}. {event.refusal}"))
