"""What happens to Full Thrust ships, as posts."""

from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.officers import cost
from bot.messages.post import Button, Post
from bot.messages.render import render, rolled
from rules.cards.threshold_deck import Row
from rules.core.english import count, listed, or_more
from rules.fullthrust.commands.tabletop_reports import LoseInstead
from rules.fullthrust.events import (
    CardRead,
    CardsDrawn,
    DamageTaken,
    EventCardApplied,
    Hailed,
    RowHit,
    SystemsLost,
    ThresholdRolled,
)


@render.register
def _(event: DamageTaken) -> Post:
    source = f" from {plain(event.by or event.cause or '')}" if event.by or event.cause else ""
    facts = {
        f"{event.splash} stopped by the planet": event.splash,
        f"{event.on_armour} on armour": event.on_armour,
        f"×{event.multiplied} on the hull, being unready": event.multiplied > 1,
    }
    armour = f" ({told})" if (told := ", ".join(fact for fact, holds in facts.items() if holds)) else ""
    text = f"🔥 {bold(event.ship)} takes {event.points} damage{source}{armour}: {event.condition}."
    if event.rows:
        text += f" {'Rows' if len(event.rows) > 1 else 'Row'} {listed(map(str, event.rows))} filled."
    if event.parties_lost:
        text += f" {count(event.parties_lost, 'damage control party', 'damage control parties')} lost."
    return Post(text)


@render.register
def _(event: ThresholdRolled) -> Post:
    dice = (
        f"**{plain(d.system)} {d.die}**" if d.die >= event.need else f"{plain(d.system)} {d.die}" for d in event.dice
    )
    return Post(f"🎲 {plain(event.ship)}, {event.what} (lost on {or_more(event.need)}): {', '.join(dice)}.")


def _row(row: Row, hit: RowHit | None) -> str:
    symbols = (bold(symbol) if hit and hit.column == column else plain(symbol) for column, symbol in enumerate(row))
    return f"{' · '.join(symbols)} → {plain(hit.system) if hit else 'no effect'}"


def _in_brief(read: CardRead) -> str:
    return plain(read.event or read.card.special or " ".join(hit.system for hit in read.hits if hit) or "no effect")


def _card(read: CardRead) -> str:
    card = read.card
    if card.special == "event":
        return f"Card {card.number}: event, {bold(read.event) if read.event else 'one to keep'}"
    rows = [_row(row, hit) for row, hit in zip(card.rows, read.hits, strict=True)]
    if len(rows) > 1:
        return f"Card {card.number}:" + "".join(f"\n  - {row}" for row in rows)
    return f"Card {card.number}: {card.special or rows[0]}"


@render.register
def _(event: CardsDrawn) -> Post:
    if event.brief:
        numbers = ", ".join(f"{read.card.number} ({_in_brief(read)})" for read in event.cards)
        return Post(f"🃏 {plain(event.ship)}, {event.what}: card{'s' * (len(event.cards) > 1)} {numbers}.")
    head = f"🃏 {plain(event.ship)}, {event.what}: {count(len(event.cards), 'card')}."
    return Post(lines(head, bullets(map(_card, event.cards))), picture=event)


@render.register
def _(event: SystemsLost) -> Post:
    if not event.systems:
        return Post(f"{plain(event.ship)} loses no system.")
    swaps = tuple(
        Button(
            label=f"Lose {tag} instead of {pick.lost}",
            target=LoseInstead(ship=f"#{event.ship.id}", lost=pick.lost, instead=tag),
        )
        for pick in event.picks
        for tag in pick.instead
    )
    choice = " Its owner may still pick another of the same symbol." if swaps else ""
    return Post(f"🔧 {bold(event.ship)} loses {listed(map(plain, event.systems))}.{choice}", buttons=swaps)


@render.register
def _(event: EventCardApplied) -> Post:
    if event.name is None:
        return Post(f"🂠 {plain(event.ship)} keeps an event card.")
    text = f"⚡ {bold(event.name)} {'is kept by' if event.kept else 'aboard'} {plain(event.ship)}: {plain(event.text)}"
    if event.kept:
        return Post(f"{text}. Play it with `/threshold play` before the battle ends.")
    return Post(f"{text} ({event.duration})." if event.duration else f"{text}.")


@render.register
def _(event: Hailed) -> Post:
    reply = "They strike their colours." if event.die >= event.need else "They fight on."
    return Post(
        f"📡 {bold(event.paid.officer)} of {plain(event.ship)} calls on {bold(event.target)} to surrender "
        f"({cost(event.paid)}). With {count(event.rows, 'hull row')} filled, {rolled(event.die, event.need)}. {reply}"
    )
