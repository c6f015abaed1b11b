"""Sensor questions and their answers."""

from bot.games.fasa.events.power import setting_shown, shares_shown
from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count, listed
from rules.fasa import events


def _answer(answer: events.SensorAnswer) -> str:
    match answer.question:
        case "power":
            return f"its power went to {shares_shown(answer.shares)}"
        case "movement":
            return f"its movement points by phase are {'/'.join(map(str, answer.numbers))}"
        case "shields":
            return f"shields up: {listed(map(str, answer.numbers)) or 'none'}"
        case "weapons":
            return f"weapons armed: {listed(answer.weapons) or 'none'}"
        case "settings":
            special = (f"{tag} {mode if mode[1:] else f'arc {mode}'}" for tag, mode in answer.settings)
            return f"special settings: {listed(special) or 'none'}"
    if answer.numbers:
        return f"shield {answer.question[-1]} has {count(answer.numbers[0], 'point')}"
    held = (f"{c.tag} holds {c.left} power, armed {setting_shown(c.power, c.mode)}" for c in answer.charges)
    return "; ".join(held) or f"{answer.question} is not armed"


@render.register
def _(event: events.SensorQuestionAsked) -> Post:
    return Post(prose(f"{event.ship.name} scans {event.target.name}."))


@render.register
def _(event: events.SensorQuestionAnswered) -> Post:
    return Post(prose(f"{event.target_name}, turn {event.turn}, phase {event.phase}: {_answer(event.answer)}."))
