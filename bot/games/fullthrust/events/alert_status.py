"""A change of alert status, as a post."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.fullthrust.alert_status import ALLOWS, AlertChanged, AlertSetByOther, title


@render.register
def _(event: AlertChanged) -> Post:
    return Post(prose(f"{event.ship.name} goes to {title(event.alert)}: {ALLOWS[event.alert]}."))


@render.register
def _(event: AlertSetByOther) -> Post:
    return Post(prose(f"{event.by} put {event.ship.name} at {title(event.alert)}."))
