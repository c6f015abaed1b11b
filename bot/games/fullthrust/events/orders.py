"""The words for what Full Thrust's referee says about orders."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fullthrust.orders.events import UnknownSystems


@render.register
def _(event: UnknownSystems) -> Post:
    names = listed(event.names, most=12)
    return Post(prose(f"The referee does not know these systems, which only roll at thresholds: {names}."))
