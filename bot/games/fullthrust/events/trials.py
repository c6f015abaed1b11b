"""Trials of a threshold check and of a hail, as posts."""

from bot.games.fullthrust.events.thresholds import card_text
from bot.messages.events.officer_actions import answer_to_hail
from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.post import Post
from bot.messages.render import render, rolled
from rules.core.english import count, listed
from rules.fullthrust.commands.trials import BareCardsDrawn, HailTried, ThresholdTried
from rules.fullthrust.events import LostSystem


@render.register
def _(event: BareCardsDrawn) -> Post:
    head = f"🃏 Threshold {event.check}: {count(len(event.cards), 'card')}."
    how = "In each row, lose the first system from the left that your ship still has."
    return Post(lines(f"{head} {how}", bullets(card_text(read, bare=True) for read in event.cards)), picture=event)


def _lost(system: LostSystem) -> str:
    return plain(system.label) + (f" (thrust {system.thrust[0]} of {system.thrust[1]})" if system.thrust else "")


@render.register
def _(event: ThresholdTried) -> Post:
    return Post(f"**Lost:** {listed(map(_lost, event.lost)) if event.lost else 'nothing'}.")


@render.register
def _(event: HailTried) -> Post:
    return Post(
        f"📡 {bold(event.target) if event.target else 'A ship'} with {count(event.rows, 'hull row')} filled is called "
        f"on to surrender: {rolled(event.die, event.need)}. {answer_to_hail(event.die, event.need)}"
    )
