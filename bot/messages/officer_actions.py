"""Hails and officers' actions in any game, as posts."""

from bot.messages.markdown import bold, plain, prose
from bot.messages.officers import cost
from bot.messages.post import Post
from bot.messages.render import render, rolled
from rules.battle.officers.events import ActionDropped, ActionSpentByAnother, ActionUsed, Hailed, HailedByAnother, HailNotMade
from rules.core.english import count
from rules.officers.actions import actions

_QUARTERS = ("none", "a quarter", "half", "three quarters")


@render.register
def _(event: HailNotMade) -> Post:
    return Post(prose(f"{event.ship.name} spent nothing on its hail to {event.target}. {event.refusal}"))


def answer_to_hail(die: int, need: int) -> str:
    return "They strike their colours." if die >= need else "They fight on."


@render.register
def _(event: Hailed) -> Post:
    reply = answer_to_hail(event.die, event.need)
    lost = f"{count(event.rows, 'hull row')} filled" if event.measure == "rows" else f"{_QUARTERS[event.rows]} of it lost"
    return Post(
        f"📡 {bold(event.paid.officer)} of {plain(event.ship)} calls on {bold(event.target)} to surrender "
        f"({cost(event.paid)}). With {lost}, {rolled(event.die, event.need)}. {reply}"
    )


@render.register
def _(event: HailedByAnother) -> Post:
    return Post(prose(f"{event.by} had {event.ship.name} hail {event.target}."))


@render.register
def _(event: ActionSpentByAnother) -> Post:
    return Post(prose(f"{event.by} spent {event.action} aboard {event.ship.name}."))




@render.register
def _(event: ActionUsed) -> Post:
    paid, against = event.paid, f" against {plain(event.firer)}" if event.firer else ""
    result = f"{event.patient.name} is fit again" if event.patient else actions()[paid.action].games[event.game]
    who = f"{bold(paid.officer)} of {plain(event.ship)}"
    return Post(f"⭐ {who} uses `{paid.action}`{against}: {plain(result)} ({cost(paid)}).")


@render.register
def _(event: ActionDropped) -> Post:
    return Post(prose(f"{event.ship.name} spent nothing on {event.action}. {event.refusal}"))
