"""What an officer is mentioned for. Each follows the officer's name."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.fullthrust.officers.commendations import CleanThreshold, GotAstern, ThrewSixes


@render.register
def _(event: ThrewSixes) -> Post:
    return Post(plain(f"threw {event.sixes} sixes in one attack on {event.target}"))


@render.register
def _(event: GotAstern) -> Post:
    return Post(plain(f"put {event.ship} dead astern of {event.enemy}"))


@render.register
def _(event: CleanThreshold) -> Post:
    return Post(plain(f"brought {event.ship} clean through a 4+ threshold"))
