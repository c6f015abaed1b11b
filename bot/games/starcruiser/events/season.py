"""Ships that are caught unready on the star map."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.starcruiser.season import CaughtWithPowerDown


@render.register
def _(event: CaughtWithPowerDown) -> Post:
    ships = listed((ship.name for ship in event.ships), most=10)
    return Post(prose(f"Caught at Low alert (no lasers or active sensors until power is restored): {ships}."))
