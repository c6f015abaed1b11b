"""Fire, and the damage that it does."""

from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count, listed
from rules.fasa import arcs, events
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.phases import moment

_SORTS = {"epb": "EPB", "edt": "EDT"} | {module: module.replace("_", " ") for module in SPREADS}


def _cause(cause: events.Cause) -> str:
    if cause.delayed:
        return cause.delayed.capitalize()
    if cause.blast:
        return plain(f"The blast of {cause.blast}")
    weapon = cause.weapon or ""
    if not cause.reported:
        return plain(weapon)
    return plain((cause.firer or "A hit") + f" ({_SORTS.get(weapon, weapon)})" * bool(weapon))


def _harm(harm: events.Harm, side: int) -> str:
    item, hull = listed(harm.items), f"{harm.points} off the superstructure"
    marked = f"knocked out, with {count(harm.points, 'box', 'boxes')} marked"
    return {
        "halved": f"halved to {harm.points}",
        "superstructure": hull,
        "flank": f"{harm.points} straight off the superstructure",
        "bridge": f"the bridge is hit, with double casualties, and {hull}",
        "no-weapon": f"no {item} weapon is there to hit, so {hull}",
        "feedback": f"its charge feeds back for {hull}",
        "engine": f"{harm.points} {item} power lost",
        "generator": f"shield generator {side} {marked}",
        "sensors": f"the sensors {marked}",
        "weapon-damaged": f"{item} is damaged",
        "weapon-inoperable": f"{item} is inoperable",
        "engineering": "engineering is hit" + f", knocking out the {item.replace('-', ' ')}" * bool(item),
    }[harm.what]


def _stopped(event: events.Struck) -> str:
    """No number follows the word shield, where it would read as a side."""
    if event.shield:
        return f"the shield stops {event.shield}" + f" and armour {event.armour}" * bool(event.armour)
    return f"armour stops {event.armour}" * bool(event.armour)


@render.register
def _(event: events.Struck) -> Post:
    through = event.points - event.shield - event.armour
    result = _stopped(event) if event.armour or through else "the shield holds"
    if through:
        dice = f"Location **{', then '.join(map(str, event.dice))}**: " * bool(event.dice)
        harm = "; ".join(_harm(each, event.side) for each in event.harm)
        harm = plain(harm if dice else harm[:1].upper() + harm[1:])
        result = f"{f'{result}; ' * bool(result)}**{through} through**. {dice}{harm}"
    return Post(f"> {_cause(event.cause)}, {event.points} on shield {event.side} of {plain(event.ship)}: {result}.")


@render.register
def _(event: events.Tally) -> Post:
    score = f"{count(event.hits, 'hit')} in {count(event.shots, 'shot')}. " * bool(event.shots)
    return Post(f"🎯 {score}{bold(event.ship)}: {event.condition.shown}.")


@render.register
def _(event: events.SuperstructureHit) -> Post:
    return Post(
        prose(f"{event.ship.name} takes {event.points} straight off its superstructure. `/fasa hit` is for a shield.")
    )


@render.register
def _(event: events.FireDeclared) -> Post:
    aim = f", aiming at its {event.aim}" if event.aim else ""
    return Post(
        prose(
            f"{event.ship.name} fires on {event.target.name} at range {event.range}, in arc {arcs.shown(event.arc)}, "
            f"on shield {event.side}{aim}."
        )
    )


@render.register
def _(event: events.WeaponsNotFired) -> Post:
    return Post(prose(f"Not fired: {' '.join(event.refusals)}"))


@render.register
def _(event: events.FiredUnaimed) -> Post:
    return Post(prose(f"The Tactical Officer of {event.ship.name} has failed this phase, so it fires unaimed."))


@render.register
def _(event: events.CalledShotMissed) -> Post:
    return Post("The shot misses after all.")


@render.register
def _(event: events.DamageDelayed) -> Post:
    when = "; then ".join(f"{points} in {moment(tick)}" for tick, points in event.due)
    return Post(prose(f"To come on shield {event.side} of {event.ship.name}, from the {event.what}: {when}."))


@render.register
def _(event: events.DrainHit) -> Post:
    return Post(
        f"{_cause(event.cause)} drains up to {event.points} from {plain(event.ship)}, through shield {event.side}."
    )


@render.register
def _(event: events.PowerDrained) -> Post:
    taken = ((f"shield {event.side}", event.shield), *event.others)
    losses = listed(f"{points} from {name}" for name, points in taken if points) or "nothing"
    return Post(prose(f"The drain on {event.ship.name} takes {losses}."))
