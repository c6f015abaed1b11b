"""What happens to officers, as posts."""

from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.news.deeds import deed_text
from bot.messages.news.obituary import medal_text, obituary, trait_aside
from bot.messages.post import Button, Post
from bot.messages.render import render, rolled
from rules.campaign.fleet.assignments import AnswerOffer
from rules.core.english import count, or_more
from rules.officers.events import (
    ActionPaid,
    AdmiralOffered,
    AdmiralRefused,
    AssassinationRolled,
    Died,
    MedalWon,
    PointsGained,
    Promoted,
    PromotionRolled,
    WoundsRolled,
)
from rules.officers.points_and_promotion import MOST_REFUSALS

_FATES = {"dying": "**mortally wounded**", "injured": "**injured**", "lost": "**dead**"}
_SOURCES = {
    "pool": "from the pool, which has {} left",
    "last-of-pool": "the last of the pool",
    "umpire": "awarded by the umpire",
}
_POSTINGS = {
    None: "",
    "keeps-command": "The temporary command is now their own.",
    "awaits-ship": "They wait at {} for a ship of their own.",
    "headquarters": "They take a desk at {}.",
}
_ROLLS = {"casualties": "Casualties", "pods": "Escape pods"}


def cost(paid: ActionPaid) -> str:
    return f"{paid.price} spent, {paid.left}/{paid.allowance} actions left"


@render.register
def _(event: PointsGained) -> Post:
    gains = [f"{plain(g.officer)} +{g.gained}: {count(g.points, 'point')}, level {g.level}" for g in event.gains]
    why = _SOURCES[event.why].format(event.left)
    head = f"{bold(event.ship)}, {why}:" if event.ship else f"Points {why}:"
    return Post(f"{head} {gains[0]}" if len(gains) == 1 else lines(head, bullets(gains)))


@render.register
def _(event: Promoted) -> Post:
    who = f"{bold(event.officer)} ({plain(event.side)}){plain(trait_aside(event.trait))}"
    notice = f"🎖️ {who} is promoted to {bold(event.rank)}."
    return Post(f"{notice} {plain(_POSTINGS[event.posting].format(event.headquarters))}".strip())


@render.register
def _(event: MedalWon) -> Post:
    return Post(f"🎖️ {plain(medal_text(event))}")


def roll_text(event: PromotionRolled | AssassinationRolled) -> tuple[str, str]:
    """What the die was for, and what came of it."""
    passed = event.die >= event.need
    if isinstance(event, AssassinationRolled):
        return (
            f"{event.victim.name} is challenged by {event.assassin}",
            "the blade goes home" if passed else "both live",
        )
    result = "promotion" if passed else "no promotion"
    if event.chance_lost:
        result = f"a Captain needs {event.points_needed} points, so the chance is lost"
    return f"{event.officer.name} reaches level {event.level}", result


@render.register
def _(event: PromotionRolled | AssassinationRolled) -> Post:
    what, result = roll_text(event)
    return Post(f"🎲 {plain(what)}: {rolled(event.die, event.need)}; {result}.")


def refusal_text(event: AdmiralRefused) -> str:
    return f"{event.officer.name} refuses the rank of {event.rank}.{' The next offer cannot be refused.' * event.last}"


@render.register
def _(event: AdmiralRefused) -> Post:
    return Post(plain(refusal_text(event)))


@render.register
def _(event: AdmiralOffered) -> Post:
    answer = AnswerOffer(officer=f"#{event.officer.id}", refusals=event.refusals, accept=True)
    return Post(
        f"🎖️ {bold(event.officer)} is offered the rank of {plain(event.rank)}, and a desk. "
        f"They may refuse {count(MOST_REFUSALS - event.refusals, 'more time')}, "
        "and will if nobody answers before the week turns.",
        buttons=(
            Button(label="Accept promotion", target=answer, main=True),
            Button(label="Refuse promotion", target=answer.replace(accept=False)),
        ),
        mentions=event.mentions,
    )


@render.register
def _(event: WoundsRolled) -> Post:
    if all(wound.result == "unhurt" for wound in event.wounds):
        dice = ", ".join(f"{plain(wound.officer)} {wound.die}" for wound in event.wounds)
        need = event.wounds[0].need
        return Post(f"No casualties aboard {plain(event.ship)} (hit on {or_more(need)}): {dice}.")
    fates = (f"{plain(w.officer)} {rolled(w.die, w.need)}: {_FATES.get(w.result, w.result)}" for w in event.wounds)
    return Post(lines(f"**{_ROLLS[event.what]}**, {plain(event.ship)}:", bullets(fates)))


@render.register
def _(event: Died) -> Post:
    since = f"week {event.joined_week}" if event.joined_week else "an earlier season"
    service = f"In service since {since}, with {count(event.points, 'point')}."
    notice = f"🕯️ {bold(event.officer)} ({plain(event.side)}) is dead. {plain(deed_text(event.cause))} {service}"
    return Post(" ".join(filter(None, (notice, plain(obituary(event.character, event.deeds)), plain(event.farewell)))))
