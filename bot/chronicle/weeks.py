"""Each week's chapter, with its news in front and its housekeeping behind."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chronicle.battles import BattleChapter
from bot.chronicle.timeline import Timeline, Week
from rules.campaign import gazette_sections
from rules.campaign.events import Section


@dataclass(frozen=True)
class Chapter:
    number: int
    headline: str
    week: Week
    battles: list[BattleChapter]
    """Those that began in it."""
    news: list[Section]
    housekeeping: list[Section]


def chapters(timeline: Timeline, battles: Sequence[BattleChapter]) -> list[Chapter]:
    return [_chapter(timeline, n, [b for b in battles if b.week == n]) for n in range(1, timeline.view.week + 1)]


def _chapter(timeline: Timeline, number: int, battles: list[BattleChapter]) -> Chapter:
    week = timeline.weeks[number]
    sections = [section for section in (week.gazette.sections if week.gazette else ()) if section.lines]
    news = [section for section in sections if section.title not in gazette_sections.ROUTINE]
    under_way = number == timeline.view.week and not timeline.view.info.closed
    headline = _headline(battles, news) or ("The week so far" if under_way else "A quiet week")
    return Chapter(number, headline, week, battles, news, [s for s in sections if s.title in gazette_sections.ROUTINE])


def _headline(battles: Sequence[BattleChapter], news: Sequence[Section]) -> str | None:
    greatest_first = sorted(battles, key=lambda battle: battle.weight, reverse=True)
    if names := [battle.name for battle in greatest_first]:
        if len(battles) == 1 and battles[0].winner:
            return f"{names[0]}: victory for {battles[0].winner}"
        return f"{names[0]}, and {len(names) - 1} other battles" if names[2:] else " and ".join(names)
    lines = {section.title: section.lines for section in news}
    if gazette_sections.BATTLES in lines:
        return "The fighting goes on"
    if missions := lines.get(gazette_sections.MISSIONS):
        return missions[0].partition(": ")[0]
    return "New ships" if gazette_sections.LAUNCHES in lines else None
