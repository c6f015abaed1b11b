"""Offers, treaties, gifts and letters."""

from bot.messages.markdown import bold, lines, plain
from bot.messages.news.diplomacy import A_TREATY
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.diplomacy import events
from rules.campaign.diplomacy.letters import Letter
from rules.core.english import count, listed

EFFECTS = {
    "truce": "no fighting, and no entry to each other's systems",
    "alliance": "shared systems, sight and battles, and a chance to win together",
}
_OBJECTIONS: dict[events.Objection, str] = {
    "betrayed": "You broke your word to us once.",
    "faithless": "We have seen what your word is worth. A truce, perhaps.",
    "leader": "You are winning. We will not help you.",
    "leaders-ally": "You stand with the leader. A truce, perhaps.",
    "leading": "We need no ally. A truce, perhaps.",
    "no-enemy": "We have no other enemy to turn to.",
    "uneven": "You offer too few of ours for so many of yours.",
}


def _names(event: events.BetweenSides) -> tuple[str, str]:
    return bold(event.side.name), bold(event.other.name)


@render.register
def _(event: events.TreatyOffered) -> Post:
    side, other = _names(event)
    return Post(f"{side} offers {other} {A_TREATY[event.terms]}: {EFFECTS[event.terms]}.")


@render.register
def _(event: events.TreatySigned) -> Post:
    side, other = _names(event)
    fighting = f" It does not stop {listed(map(plain, event.battles))}: offer a draw there." * bool(event.battles)
    return Post(f"🤝 {side} and {other} sign {A_TREATY[event.terms]}: {EFFECTS[event.terms]}.{fighting}")


@render.register
def _(event: events.NoticeGiven) -> Post:
    side, other = _names(event)
    why = f" stands by {bold(event.for_ally.name)}, and" if event.for_ally else ""
    text = f"⚔️ {side}{why} gives {other} notice: their {event.terms} ends with week {event.week}, before ships move."
    return Post(text, mentions=event.mentions)


@render.register
def _(event: events.ComputerDeclined) -> Post:
    side, other = _names(event)
    what = A_TREATY.get(event.what, "an exchange of prisoners")
    return Post(f"{side} declines {what} with {other}: “{_OBJECTIONS[event.why]}”")


@render.register
def _(event: events.SupplyGiven) -> Post:
    side, other = _names(event)
    return Post(f"{side} gives {other} {event.supply} supply, in secret.")


@render.register
def _(event: events.ShipCeded) -> Post:
    side, other = _names(event)
    return Post(f"🎁 {side} gives {other} the ship {bold(event.ship)} ({plain(event.design)}), without its officers.")


@render.register
def _(event: events.ShipDelivered) -> Post:
    return Post(f"{bold(event.ship)} awaits your orders at {plain(event.system)}.")


@render.register
def _(event: events.SystemCeded) -> Post:
    side, other = _names(event)
    return Post(f"🎁 {side} gives {other} the system {bold(event.system)}.")


@render.register
def _(event: events.ExchangeOffered) -> Post:
    side, other = _names(event)
    if not event.gives:
        return Post(f"{side} asks {other} to free {count(event.takes, 'prisoner')}.")
    return Post(f"{side} offers {other} {count(event.gives, 'prisoner')} for {event.takes} of its own officers.")


@render.register
def _(event: events.PrisonersFreed) -> Post:
    side, other = _names(event)
    return Post(f"{side} sends {listed(map(plain, event.officers), most=8)} home to {other}.")


@render.register
def _(event: Letter) -> Post:
    side, other = _names(event)
    body = f"> {plain(event.text)}" if event.text else f"A gift of {event.supply} supply."
    return Post(lines(f"✉️ {side} ({plain(event.author)}) to {other}, week {event.week}:", body))
