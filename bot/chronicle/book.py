"""The chronicle as HTML. The templates escape everything, and nothing is ever marked as safe."""

from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.chronicle.annals import Annals
from bot.chronicle.battles import accounts
from bot.chronicle.careers import navies
from bot.chronicle.plates import plates, wanted
from bot.chronicle.score import PLOT, flags, graph
from bot.chronicle.weeks import chapters
from rules.campaign import columns
from rules.campaign.gazette import standings
from rules.core.words import count, listed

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
    templates.globals.update(count=count, listed=listed, plot=PLOT, columns=columns)
    return templates


def book(annals: Annals, largest: int) -> bytes:
    """The text is always whole, and pictures fill what it leaves of `largest` bytes. Any thread may call this."""
    view, battles, sides = annals.view, accounts(annals), flags(annals.view)
    weeks = chapters(annals, battles)
    subjects = wanted(annals.final_chart, weeks, battles)
    write = partial(
        _templates().get_template("chronicle.html").render,
        charter=view.charter,
        reader=view.side_name(view.side) if view.side else None,
        flags=sides,
        standings=standings(view),
        graph=graph(annals, list(sides)),
        chapters=weeks,
        battles=battles,
        navies=navies(annals),
        ending=annals.ending,
        pictured=subjects.keys(),
    )
    room = largest - len(write(plates={}).encode()) - _SPARE
    return write(plates=plates(subjects, room)).encode()
