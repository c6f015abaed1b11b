"""The academy's console: a picture, a few words, and the one menu that each lesson is about."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.console.layout import Layout
from bot.console.navigation import Meaning, Navigation
from bot.console.screen import Row, Screen, Switch, buttons
from bot.console.screens.battle_text import ship_line, ship_lines
from bot.console.standalone import Standalone
from bot.games.fullthrust.academy.lessons import SEND, Lesson, Progress, cards_drawn, progress_at
from bot.interactions.context import Context
from bot.interactions.page_handlers import open_page
from bot.messages.markdown import bold, lines, paragraphs
from bot.messages.post import Page
from bot.messages.render import render
from bot.reports.story import quiet_story, story_of
from bot.reports.turn_news import news_of
from rules.battle.officers.events import Hailed
from rules.core.model import Tagged
from rules.fullthrust.quick_map import quick_map_for

_TEACHING = {
    Lesson.STEER: "You command the old Valiant. Tap **Starboard** and **Faster** until 4 guns bear, then **Send**.",
    Lesson.FIRE: "Ships fire, and then move. The helm now follows the enemy for you. Pick a target, then **Send**.",
    Lesson.ACTION: "Each officer has a few actions for the whole battle. Spend one, then **Send**.",
    Lesson.THRESHOLD: "Damage has filled a row of your hull, so cards knock out systems. Your engineer can save one.",
    Lesson.HAIL: "A ship with a hull row filled may surrender. Your guns hold fire: hail it, then **Send**.",
}
_AGAIN = "Keep firing: a threshold and a hail each need a filled hull row. Pick a target, then **Send**."
ENDING = lines(
    "🎓 **You have passed.** A real battle has these menus, and about a day for each turn.",
    "Next, press **Play** under a campaign's post. No campaign yet? `/campaign create` starts one.",
)


class Academy(Page):
    kind: Literal["academy"] = "academy"


def _news(progress: Progress) -> str:
    news = news_of(progress.news)
    story = story_of(news) or quiet_story(news)
    return lines(story.headline, *story.changes) if progress.news else ""


def _text(progress: Progress) -> str:
    lesson, exercise = progress.lesson, progress.exercise
    if lesson is None:
        hails = lines(*(render(event).text for event in progress.news if isinstance(event, Hailed)))
        return paragraphs(hails or _news(progress), ENDING)
    again = lesson in progress.learnt
    heading = f"🎓 {bold(f'{len(progress.learnt) + 1} of {len(Lesson)} · {lesson.value}')}"
    teaching = f"🎓 {_AGAIN}" if again else lines(heading, _TEACHING[lesson])
    if lesson is Lesson.THRESHOLD:
        return paragraphs(_news(progress), teaching)
    order = (ship_lines if lesson is Lesson.STEER else ship_line)(exercise.view, exercise.call, exercise.ship)
    return paragraphs("" if progress.before else _news(progress), teaching, order)


def _picture(progress: Progress) -> Tagged | None:
    exercise = progress.exercise
    if progress.lesson is None:
        return news_of(progress.news).chart
    cards = cards_drawn(progress) if progress.lesson is Lesson.THRESHOLD else None
    focus = exercise.ship if progress.lesson is Lesson.STEER else None
    return cards or quick_map_for(exercise.view, exercise.battle, [exercise.ship], focus)


def _switches(progress: Progress) -> Iterator[Switch]:
    for path, choice in progress.taps.items():
        if not path.endswith(SEND):
            yield Switch(choice.label, path, choice.detail, path == progress.path)


def screen_of(progress: Progress) -> Screen:
    if progress.lesson is None:
        rows = [buttons(Switch("Play again", ""))]
    else:
        menu, send = progress.menu, progress.path + SEND
        choices = Row(menu.label, partial(_switches, progress), menu.detail, menu.as_buttons)
        rows = [choices, buttons(Switch("Send", send, chosen=True) if send in progress.taps else None)]
    return Screen(partial(_text, progress), rows, partial(_picture, progress))


def _navigation(context: Context, path: str) -> Navigation:
    progress = progress_at(path)
    return Navigation(partial(screen_of, progress), ACADEMY.owner(progress.path))


async def _carry_out(context: Context, path: str, meaning: Meaning) -> Layout:
    raise TypeError("the academy's choices only change its path")


ACADEMY = Standalone("academy", _navigation, _carry_out)


@open_page.register
async def _(page: Academy, context: Context) -> None:
    await ACADEMY.open(context)
