"""Each reaction's button, and what comes of it."""

from bot.messages.events.officer_actions import ReactionWords, reaction_words
from rules.fullthrust.officers.reaction_effects import CancelCard, Dodge


@reaction_words.register
def _(reaction: Dodge) -> ReactionWords:
    return ReactionWords(f"Dodge {reaction.body}", f"it misses {reaction.body} by a hair")


@reaction_words.register
def _(reaction: CancelCard) -> ReactionWords:
    result = f"card {reaction.card} is cancelled"
    if spares := ", ".join(reaction.spares):
        return ReactionWords(f"Cancel a card to save {spares}", result)
    return ReactionWords(f"Cancel one of the cards against {', '.join(reaction.harms) or 'it'}", result)
