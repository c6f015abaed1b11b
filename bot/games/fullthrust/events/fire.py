"""Ships' fire, as posts."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count, listed, or_more
from rules.fullthrust.referee_events import (
    Fired,
    FireTrimmed,
    ReflexFieldRolled,
    WeaponBurntOut,
    WeaponFired,
)


def _dice(weapon: WeaponFired) -> str:
    faces = (f"**{face}**" if weapon.need and face >= weapon.need else str(face) for face in weapon.faces)
    aimed = f" on {plain(weapon.aimed_at)}" if weapon.aimed_at else ""
    then = f", then {' '.join(map(str, weapon.extra))}" if weapon.extra else ""
    return f"{weapon.tag}{aimed}: {' '.join(faces)}{then}"


@render.register
def _(event: Fired) -> Post:
    who = f"{plain(event.gunner)} of {bold(event.ship)}" if event.gunner else bold(event.ship)
    needs = sorted({weapon.need for weapon in event.weapons if weapon.need})
    scores = "/".join(or_more(min(need, 6)) for need in needs if need > 1)
    needed = f"needing {scores}" if scores else "to no avail"
    screen = f"{'atmosphere as ' * event.through_air}screen {event.screens}"
    hindrances = ["a sure hit"] if needs == [1] else [*[screen] * bool(event.screens), needed]
    apart = "" if event.apart is None else f"{event.apart:.1f} MU, counted as "
    facts = ", ".join([f"{apart}{event.distance:.1f} MU", *hindrances])
    results = [*[f"{event.damage} damage"] * bool(event.damage), *(f"{plain(tag)} hit" for tag in event.knocked_out)]
    marks = sum(weapon.marks for weapon in event.weapons)
    outcome = f"**{listed(results)}**" if results else f"**{count(marks, 'hit')}**" if marks else "a miss"
    dice = " · ".join(map(_dice, event.weapons))
    return Post(f"🎯 {who} fires on {bold(event.target)}: {outcome}.\n> {facts} · {dice}")


@render.register
def _(event: WeaponBurntOut) -> Post:
    return Post(prose(f"{event.tag} of {event.ship.name} burns out for the rest of the battle."))


@render.register
def _(event: FireTrimmed) -> Post:
    return Post(prose(f"The fire of {event.ship.name} was trimmed to what was still legal. {event.refusal}"))


@render.register
def _(event: ReflexFieldRolled) -> Post:
    result = f"of {event.beams} beam damage it takes {event.taken}, and the firer {event.returned}"
    return die_line(event.ship, "has its reflex field up", event.die, None, result)
