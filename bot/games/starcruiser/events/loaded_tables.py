"""An umpire's own tables."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.starcruiser.game import TablesLoaded


@render.register
def _(event: TablesLoaded) -> Post:
    return Post(prose(f"Star Cruiser detection, hits and damage now follow: {event.name}."))
