"""Each reaction's button, and what comes of it."""

from bot.messages.events.reactions import ReactionWords, reaction_words
from rules.fullthrust.officers.reaction_effects import AvoidHit, CancelCard, Dodge, SaveLife, SaveSystem


@reaction_words.register
def _(reaction: Dodge) -> ReactionWords:
    return ReactionWords(f"Dodge {reaction.body}", f"it misses {reaction.body} by a hair")


@reaction_words.register
def _(reaction: SaveSystem) -> ReactionWords:
    return ReactionWords(f"Save {reaction.tag}", f"{reaction.system} is saved")


@reaction_words.register
def _(reaction: CancelCard) -> ReactionWords:
    spares = ", ".join(reaction.spares) or "nothing by itself"
    return ReactionWords(f"Cancel card {reaction.card}: spares {spares}", f"card {reaction.card} is cancelled")


@reaction_words.register
def _(reaction: AvoidHit) -> ReactionWords:
    damage = f"{reaction.points} damage from {reaction.firer}"
    return ReactionWords(f"Avoid {damage}", f"the {damage} is avoided")


@reaction_words.register
def _(reaction: SaveLife) -> ReactionWords:
    return ReactionWords(f"Save {reaction.officer}", f"{reaction.officer} lives, injured")
