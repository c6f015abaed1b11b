"""The star map's news as posts. Its words are in `bot.messages.news`."""

from bot.messages.markdown import prose, when
from bot.messages.news.text import sentence
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.starmap.events import MapNews, TableDeadlineSet


@render.register
def _(event: MapNews) -> Post:
    return Post(prose(sentence(event)))


@render.register
def _(event: TableDeadlineSet) -> Post:
    return Post(f"If it is not finished at the table, the referee takes it over {when(event.until)}.")
