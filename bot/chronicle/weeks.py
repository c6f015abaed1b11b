"""Each week's chapter, with its news in front and its housekeeping behind."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chronicle.battles import BattleChapter
from bot.chronicle.timeline import Timeline, Week
from bot.messages.news.text import NewsLine, news_line, sentence
from bot.messages.news.week import HEADINGS
from rules.campaign.news import Topic

_FRONT: tuple[Topic, ...] = ("battles", "missions", "losses", "honours", "war", "launches")
_FOLDED: tuple[Topic, ...] = ("honours", "losses", "launches")


@dataclass(frozen=True)
class NewsColumn:
    topic: Topic
    title: str
    lines: list[NewsLine]
    folds: bool
    """Whether all but its first lines are folded away when it is long."""


@dataclass(frozen=True)
class Chapter:
    number: int
    headline: str
    week: Week
    dispatch: list[NewsLine]
    battles: list[BattleChapter]
    """Those that began in it."""
    news: list[NewsColumn]
    housekeeping: list[NewsColumn]


def chapters(timeline: Timeline, battles: Sequence[BattleChapter]) -> list[Chapter]:
    return [_chapter(timeline, n, [b for b in battles if b.week == n]) for n in range(1, timeline.view.week + 1)]


def _chapter(timeline: Timeline, number: int, battles: list[BattleChapter]) -> Chapter:
    week = timeline.weeks[number]
    columns = [
        NewsColumn(section.topic, HEADINGS[section.topic], [*map(news_line, section.items)], section.topic in _FOLDED)
        for section in (week.gazette.sections if week.gazette else ())
        if section.items
    ]
    news = [column for column in columns if column.topic in _FRONT]
    under_way = number == timeline.view.week and not timeline.view.info.closed
    headline = _headline(battles, news) or ("The week so far" if under_way else "A quiet week")
    dispatch = [NewsLine(None, sentence(item)) for item in week.dispatch]
    return Chapter(number, headline, week, dispatch, battles, news, [c for c in columns if c.topic not in _FRONT])


def _headline(battles: Sequence[BattleChapter], news: Sequence[NewsColumn]) -> str | None:
    greatest_first = sorted(battles, key=lambda battle: battle.weight, reverse=True)
    if names := [battle.name for battle in greatest_first]:
        if len(battles) == 1 and battles[0].winner:
            return f"{names[0]}: victory for {battles[0].winner}"
        return f"{names[0]}, and {len(names) - 1} other battles" if names[2:] else " and ".join(names)
    lines = {column.topic: column.lines for column in news}
    if "battles" in lines:
        return "The fighting goes on"
    if missions := lines.get("missions"):
        return missions[0].subject
    return "New ships" if "launches" in lines else None
