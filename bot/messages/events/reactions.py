"""Officers' reactions: as a player is offered them, and once they are paid for."""

from functools import singledispatch
from typing import NamedTuple

from bot.messages.markdown import bold, plain
from bot.messages.officers import cost
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.events import Question, Reacted, Reaction, StoredReaction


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
