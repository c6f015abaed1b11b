"""The chronicle as HTML. The templates escape everything, and nothing is ever marked as safe."""

from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.chronicle.battles import battle_chapters
from bot.chronicle.careers import side_histories
from bot.chronicle.images import embedded_images, wanted
from bot.chronicle.score import PLOT, flags, graph
from bot.chronicle.timeline import Timeline
from bot.chronicle.weeks import chapters
from bot.messages.news.text import news_line, sentence
from rules.campaign.gazette import standings
from rules.core.english import count, listed
from rules.core.participants import Side

_SPARE = 1000
"""Bytes for the sentence that says how many pictures were left out."""


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("bot.chronicle"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(count=count, listed=listed, plot=PLOT)
    return templates


def chronicle_html(timeline: Timeline, largest: int) -> bytes:
    """The text is always whole, and pictures fill what it leaves of `largest` bytes. Any thread may call this."""
    view, battles, sides = timeline.view, battle_chapters(timeline), flags(timeline.view)
    weeks = chapters(timeline, battles)
    subjects = wanted(timeline.final_chart, weeks, battles)
    write = partial(
        _templates().get_template("chronicle.html").render,
        info=view.info,
        reader=view.side_name(view.side) if view.side else None,
        flags=sides,
        standings=standings(view),
        graph=graph(timeline, view.all(Side)),
        chapters=weeks,
        battles=battles,
        sides=side_histories(timeline),
        ending=timeline.ending,
        final_honours=[news_line(item) for item in timeline.ending.honours] if timeline.ending else [],
        verdict=sentence(timeline.ending.verdict) if timeline.ending and timeline.ending.verdict else "",
        pictured=subjects.keys(),
    )
    room = largest - len(write(images={}).encode()) - _SPARE
    return write(images=embedded_images(subjects, room)).encode()
