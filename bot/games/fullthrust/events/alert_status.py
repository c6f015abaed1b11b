"""A change of alert status, as a post."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.fullthrust.alert_status import ALLOWS, AlertChanged, title


@render.register
def _(event: AlertChanged) -> Post:
    return Post(prose(f"{event.ship.name} goes to {title(event.alert)}: {ALLOWS[event.alert]}."))
