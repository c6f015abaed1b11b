"""The words for what Full Thrust's referee says about orders."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fullthrust.orders.events import ActionSpentByAnother, HailedByAnother, UnknownSystems


@render.register
def _(event: UnknownSystems) -> Post:
    names = listed(event.names, most=12)
    return Post(prose(f"The referee does not know these systems, which only roll at thresholds: {names}."))


@render.register
def _(event: HailedByAnother) -> Post:
    return Post(prose(f"{event.by} had {event.ship.name} hail {event.target}."))


@render.register
def _(event: ActionSpentByAnother) -> Post:
    return Post(prose(f"{event.by} spent {event.action} aboard {event.ship.name}."))
