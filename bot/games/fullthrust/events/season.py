"""Ships that are caught unready on the star map."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fullthrust.alert_status import ALLOWS, title
from rules.fullthrust.season import CaughtAtAlert


@render.register
def _(event: CaughtAtAlert) -> Post:
    ships = listed((ship.name for ship in event.ships), most=10)
    return Post(prose(f"Caught at {title(event.alert)} ({ALLOWS[event.alert]}): {ships}."))
