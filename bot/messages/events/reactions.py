"""Officers' reactions: as a player is offered them, and once they are paid for."""

from functools import singledispatch
from typing import NamedTuple

from rules.battle.officers.events import AvoidHit, SaveLife, SaveSystem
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
