"""The design workshop."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME
from bot.console.screen import BACK, Jump, Link, Screen, buttons
from bot.messages.markdown import bold, bullets, lines, paragraphs, plain
from bot.messages.play import WORKSHOP_TOPIC
from bot.messages.presenter import presenter_of
from rules.campaign.fleet.workshop import (
    DesignInProgress,
    edit_menus,
    is_saved,
    may_design,
    save_prompt,
    start_menus,
    why_no_workshop,
    workshop_of,
)
from rules.core.ships import Design
from rules.core.state import View

_PRIVATE = "-# Only you see it until you save it."
_SAVED = "-# Saved. It can now be commissioned, bought and built."


def workshop_topics(view: View, now: datetime) -> Iterator[Topic]:
    if link := workshop_link(view, HOME):
        yield Topic(link)


def workshop_link(view: View, back: Jump) -> Link | None:
    if why_no_workshop(view) or not may_design(view, view.user):
        return None
    return Link("Design a ship", partial(_screen, view, back), "from a hull or a copy", WORKSHOP_TOPIC)


def _screen(view: View, back: Jump) -> Screen:
    work = view.find(DesignInProgress, view.user)
    if work is None:
        text = lines(bold("Design a ship"), "Start from a bare hull, or from a copy.", _PRIVATE)
        return Screen(lambda: text, [*start_menus(view), buttons(back)], quiet=True)
    design = work.design
    last = buttons(save_prompt(view, design), Link("Start another", partial(_start_another, view, design)), back)
    picture = partial(presenter_of(design).design_picture, design)
    return Screen(partial(_text, view, work), [*edit_menus(design), last], picture, quiet=True)


def _text(view: View, work: DesignInProgress) -> str:
    design, workshop = work.design, workshop_of(work.design)
    facts = workshop.facts(design)
    copied = [f"To be legal, this copy {'; '.join(work.differences)}."] * bool(work.differences)
    head = lines(f"{bold(design.name)} · {design.points} points", plain(facts[:1].upper() + facts[1:]))
    warnings = bullets(map(plain, [*copied, *workshop.warnings(design)]))
    return paragraphs(lines(head, warnings), _SAVED if is_saved(view, design) else _PRIVATE)


def _start_another(view: View, design: Design) -> Screen:
    loss = f"{plain(design.name)} is not saved, and this replaces it." * (not is_saved(view, design))
    text = lines(bold("Start another"), loss)
    return Screen(lambda: text, [*start_menus(view), buttons(BACK)], closes=True, quiet=True)
