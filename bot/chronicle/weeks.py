"""Each week's chapter, with its news in front and its housekeeping behind."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chronicle.annals import Annals, Week
from bot.chronicle.battles import Account
from rules.campaign import columns
from rules.campaign.events import Section


@dataclass(frozen=True)
class Chapter:
    number: int
    headline: str
    week: Week
    battles: list[Account]
    """Those that began in it."""
    news: list[Section]
    housekeeping: list[Section]


def chapters(annals: Annals, battles: Sequence[Account]) -> list[Chapter]:
    return [_chapter(annals, n, [b for b in battles if b.week == n]) for n in range(1, annals.view.week + 1)]


def _chapter(annals: Annals, number: int, battles: list[Account]) -> Chapter:
    week = annals.weeks[number]
    sections = [section for section in (week.gazette.sections if week.gazette else ()) if section.lines]
    news = [section for section in sections if section.title not in columns.ROUTINE]
    under_way = number == annals.view.week and not annals.view.charter.closed
    headline = _headline(battles, news) or ("The week so far" if under_way else "A quiet week")
    return Chapter(number, headline, week, battles, news, [s for s in sections if s.title in columns.ROUTINE])


def _headline(battles: Sequence[Account], news: Sequence[Section]) -> str | None:
    greatest_first = sorted(battles, key=lambda battle: battle.weight, reverse=True)
    if names := [battle.name for battle in greatest_first]:
        if len(battles) == 1 and battles[0].winner:
            return f"{names[0]}: victory for {battles[0].winner}"
        return f"{names[0]}, and {len(names) - 1} other battles" if names[2:] else " and ".join(names)
    lines = {section.title: section.lines for section in news}
    if columns.BATTLES in lines:
        return "The fighting goes on"
    if missions := lines.get(columns.MISSIONS):
        return missions[0].partition(": ")[0]
    return "New ships" if columns.LAUNCHES in lines else None
