"""Officers' actions and hails, as posts."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import bold, plain, prose
from bot.messages.officers import cost
from bot.messages.post import Post
from bot.messages.render import render
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.officers.events import ActionNotSpent, ActionResult, AttackEvaded, HullStrained, OfficerActed

_ON_AN_ATTACK = {"evade": "throws no dice", "halve-attack": "throws half its dice", "avoid-damage": "does no damage"}


def _result(action: str, done: ActionResult) -> str:
    if done.firer:
        return f"the attack by {done.firer.name} {_ON_AN_ATTACK[action]} this turn"
    if done.patient:
        return f"{done.patient.name} is fit again"
    if done.boost:
        return f"{done.battery} has {done.boost} this turn"
    lettered = "an A battery" if done.beam_class == 3 else "a B battery"
    battery = lettered if done.edition is Edition.SECOND else f"a Beam-{done.beam_class}"
    thrust = f"thrust {done.thrust}, turning with {done.turn_limit}"
    return {
        "upgrade-battery": f"{done.battery} fires as {battery} for this battle",
        "reinforce-shields": f"screen level {done.screens} for this battle",
        "boost-shields": f"screen level {done.screens} this turn",
        "tune-turning": f"{thrust}, for this battle",
        "tune-engines": f"{thrust}, for this battle",
        "emergency-thrust": f"{thrust}, this turn",
        "boost-shot": f"{done.battery} throws {done.dice} dice within 12 MU this turn",
        "second-guess": "it moves after all the others this turn",
        "dodge": f"it misses a {done.body_size} body that would have destroyed it",
    }[action]


@render.register
def _(event: OfficerActed) -> Post:
    paid, result = event.paid, _result(event.paid.action, event.result)
    return Post(f"⭐ {bold(paid.officer)} of {plain(event.ship)} uses `{paid.action}`: {plain(result)} ({cost(paid)}).")


@render.register
def _(event: ActionNotSpent) -> Post:
    reasons = {
        "refused": event.refusal,
        "one-die": f"{event.firer} threw only one die.",
        "no-attack": f"No attack came from {event.firer}.",
        "no-shot": f"{event.battery or 'Its beams'} had no shot that a die could help.",
        "screens-enough": "Its screens already stop every beam.",
        "no-beams": "No beam was fired at it.",
        "same-move": "More thrust would not have changed its move.",
        "same-move-late": "Moving late would have changed nothing.",
    }
    return Post(prose(f"{event.ship.name} spent nothing on {event.action}. {reasons[event.why]}"))


@render.register
def _(event: AttackEvaded) -> Post:
    return Post(prose(f"{event.ship.name} evades the fire of {event.firer.name}."))


@render.register
def _(event: HullStrained) -> Post:
    return die_line(event.ship, "strains its hull", event.die, None, f"{event.die} damage")
