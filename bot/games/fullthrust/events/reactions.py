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
    result = f"card {reaction.card} is cancelled"
    if spares := ", ".join(reaction.spares):
        return ReactionWords(f"Cancel a card to save {spares}", result)
    return ReactionWords(f"Cancel one of the cards against {', '.join(reaction.harms) or 'it'}", result)


@reaction_words.register
def _(reaction: AvoidHit) -> ReactionWords:
    damage = f"{reaction.points} damage from {reaction.firer}"
    return ReactionWords(f"Avoid {damage}", f"the {damage} is avoided")


@reaction_words.register
def _(reaction: SaveLife) -> ReactionWords:
    return ReactionWords(f"Save {reaction.officer}", f"{reaction.officer} lives, injured")
