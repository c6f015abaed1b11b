"""Threshold checks, by dice and by cards, as posts."""

from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.cards.threshold_deck import Row
from rules.core.english import count, listed, or_more
from rules.fullthrust.events import (
    CardRead,
    CardsDrawn,
    RowHit,
    ThresholdRolled,
)

_CAUSES = {"core-systems": "core systems", "emp": "EMP burst", "emergency-thrust": "emergency thrust"}


def check_title(event: ThresholdRolled | CardsDrawn) -> str:
    return _CAUSES.get(event.cause) or f"threshold{'s' * (len(event.rows) > 1)} {listed(map(str, event.rows))}"


@render.register
def _(event: ThresholdRolled) -> Post:
    dice = (
        f"**{plain(d.system)} {d.die}**" if d.die >= event.need else f"{plain(d.system)} {d.die}" for d in event.dice
    )
    return Post(f"🎲 {plain(event.ship)}, {check_title(event)} (lost on {or_more(event.need)}): {', '.join(dice)}.")


def _row(row: Row, hit: RowHit | None) -> str:
    symbols = (bold(symbol) if hit and hit.column == column else plain(symbol) for column, symbol in enumerate(row))
    return f"{' · '.join(symbols)} → {plain(hit.system) if hit else 'no effect'}"


def _in_brief(read: CardRead) -> str:
    return plain(read.event or read.card.special or " ".join(hit.system for hit in read.hits if hit) or "no effect")


def card_text(read: CardRead, bare: bool = False) -> str:
    """A bare card has been read against no ship."""
    card = read.card
    if card.special == "event":
        return f"Card {card.number}: event, {bold(read.event) if read.event else 'one to keep'}"
    hits = zip(card.rows, read.hits, strict=True)
    rows = [" · ".join(map(plain, row)) if bare else _row(row, hit) for row, hit in hits]
    if len(rows) > 1:
        return f"Card {card.number}:" + "".join(f"\n  - {row}" for row in rows)
    return f"Card {card.number}: {card.special or rows[0]}"


@render.register
def _(event: CardsDrawn) -> Post:
    if event.brief:
        numbers = ", ".join(f"{read.card.number} ({_in_brief(read)})" for read in event.cards)
        return Post(f"🃏 {plain(event.ship)}, {check_title(event)}: card{'s' * (len(event.cards) > 1)} {numbers}.")
    head = f"🃏 {plain(event.ship)}, {check_title(event)}: {count(len(event.cards), 'card')}."
    return Post(lines(head, bullets(map(card_text, event.cards))), picture=event)
