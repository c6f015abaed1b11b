"""Event cards and their effects, as posts."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count
from rules.fullthrust.events import (
    CaptainRelieved,
    EffectEnded,
    EffectStarted,
    EventCardApplied,
    EventCardRolled,
    KeptCardPlayed,
    MutinyRolled,
)
from rules.fullthrust.ship import duration


@render.register
def _(event: EventCardApplied) -> Post:
    if event.name is None:
        return Post(f"🂠 {plain(event.ship)} keeps an event card.")
    text = f"⚡ {bold(event.name)} {'is kept by' if event.kept else 'aboard'} {plain(event.ship)}: {plain(event.text)}"
    if event.kept:
        return Post(f"{text}. Play it with `/threshold play` before the battle ends.")
    lasts = duration(event.starts_next_turn, event.turns)
    return Post(f"{text} ({lasts})." if lasts else f"{text}.")


@render.register
def _(event: EventCardRolled) -> Post:
    lasts = f"it lasts {count(event.die, 'turn')}, from the next"
    result = f"{event.die} damage" if event.rolled_for == "damage" else lasts
    return die_line(event.ship, f"rolls for {event.card}", event.die, None, result)


@render.register
def _(event: KeptCardPlayed) -> Post:
    return Post(prose(f"{event.ship.name} plays {event.name}: {event.text}."))


@render.register
def _(event: EffectStarted) -> Post:
    return Post(prose(f"Now in effect on {event.ship.name}. {event.effect.text}."))


@render.register
def _(event: EffectEnded) -> Post:
    return Post(prose(f"Over on {event.ship.name}: {event.effect.text.partition(':')[0]}."))


@render.register
def _(event: CaptainRelieved) -> Post:
    return Post(prose(f"{event.captain.name} is relieved, and has no actions for the rest of the battle."))


@render.register
def _(event: MutinyRolled) -> Post:
    result = "the mutiny is put down" if event.die >= event.need else "the mutiny goes on"
    return die_line(event.ship, "rallies its loyal crew", event.die, event.need, result)
