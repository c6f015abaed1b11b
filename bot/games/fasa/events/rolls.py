"""Dice rolled against a need."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import or_less
from rules.fasa import events

_RESULTS = {
    "hit": ("a hit", "a miss"),
    "perk-save": ("its key crew live", "lost for this battle"),
    "tactical-officer": ("may aim this phase", "no aiming this phase"),
    "aim": ("on its mark", "the location is rolled"),
    "opposed-aim": ("total success", "fails"),
    "evasion": ("total success", "fails"),
    "sensor-lock": ("locked", "no lock"),
    "cloak-search": ("found, and open to fire in this phase", "nothing"),
    "repair": ("repaired", "not repaired"),
    "warp-field": ("it holds", "it is unbalanced"),
    "rebalance": ("it is balanced again", "the core breaches"),
    "core": ("it stays whole", "it breaches"),
}
"""For success and for failure."""


def _attempt(attempt: events.Attempt) -> str:
    motion = "moving" if attempt.moving else "still"
    return {
        "hit": f"{attempt.item} ({attempt.name})",
        "perk-save": f"save for {attempt.item}",
        "tactical-officer": "Tactical Officer",
        "aim": "aim",
        "opposed-aim": "aim",
        "evasion": "evasion",
        "sensor-lock": f"sensors on {attempt.name}",
        "cloak-search": f"search for {attempt.name}, {motion} at range {attempt.range}",
        "repair": f"repair of {attempt.item}",
        "warp-field": "warp field",
        "rebalance": "work on its warp field",
        "core": "warp core",
    }[attempt.purpose]


def _result(event: events.RolledUnder) -> str:
    if event.degree == "partial":
        return "partial success"
    if event.degree == "success" and event.attempt.purpose == "repair" and event.attempt.item in ("warp", "impulse"):
        return "1 power is restored"
    return _RESULTS[event.attempt.purpose][event.degree == "failure"]


@render.register
def _(event: events.RolledUnder) -> Post:
    die = f"rolled **{event.die}**{' on a d100' * (event.sides == 100)}, needing {or_less(event.need)}"
    return Post(f"🎲 {plain(event.ship)} {plain(_attempt(event.attempt))}: {die}; {_result(event)}.")


@render.register
def _(event: events.TypedDieRejected) -> Post:
    return Post(f"-# The typed {event.typed} is no face of a d{event.sides}, so the bot rolled.")
