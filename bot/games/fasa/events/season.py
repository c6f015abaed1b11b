"""Ships that are caught unready on the star map."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fasa.season import CaughtAtHalfWarp


@render.register
def _(event: CaughtAtHalfWarp) -> Post:
    ships = listed((ship.name for ship in event.ships), most=10)
    return Post(prose(f"Caught at Low alert (half warp power in the first turn): {ships}."))
