"""The gazette's front page, which is all of it that the channel is shown. Details has the rest."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from bot.messages.button_targets import Todo, details_button
from bot.messages.markdown import bold, lines, paragraphs, plain, when
from bot.messages.news.headlines import stories
from bot.messages.play import play_button
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.campaign.news import Gazette
from rules.campaign.starmap.week_news import SystemsScored, WeeksLeft
from rules.core.english import count
from rules.core.events import Event
from rules.core.model import Subkind

MOST_WORDS = 150
"""The title, the ping and the small print bring the post to no more than 200."""
_MOST_STORIES = 5
_WORDS_A_STORY = 28
_WORDS_A_QUOTATION = 24
_MOST_SIDES = 6


class FrontPage(Gazette):
    """Made when the week's entry is posted, and never stored."""

    kind: Literal["front-page"] = "front-page"  # type: ignore[assignment]
    entry: int
    gains: tuple[Subkind[Event], ...]

    @classmethod
    def of(cls, gazette: Gazette, entry: int, gains: Sequence[Event]) -> Self:
        return cls(**{name: value for name, value in gazette if name != "kind"}, entry=entry, gains=tuple(gains))


def week_topic(week: int) -> str:
    return f"week-{week}"


@render.register
def _(page: FrontPage) -> Post:
    foot = paragraphs(_quotation(page), lines(_score(page), _outlook(page)))
    onward = (play_button(week_topic(page.week + 1)), details_button(page.entry), Button(label="To do", target=Todo()))
    return Post(
        paragraphs(lines(*_stories(page, MOST_WORDS - len(foot.split()))), foot),
        title=f"📰 {plain(page.campaign)} Gazette: week {page.week}",
        buttons=(details_button(page.entry),) if page.last else onward,
        picture=page.chart,
        picture_first=page.chart is not None,
        mentions=tuple(debt.player for debt in page.owed),
    )


def _cut(text: str, most: int) -> str:
    """At the end of a sentence, if one ends within so many words."""
    words = text.split()
    if len(words) <= most:
        return text
    whole, stop, _ = (" ".join(words[:most]) + " ").rpartition(". ")
    return whole + "." if stop else " ".join(words[:most]) + "…"


def _stories(page: FrontPage, room: int) -> Iterator[str]:
    """The lead's first sentence is the headline."""
    told = [_cut(story, _WORDS_A_STORY) for story in stories(page, page.gains)[:_MOST_STORIES]]
    lead, *others = told or [f"A quiet week. No battle was fought in week {page.week}."]
    headline, stop, rest = lead.partition(". ")
    yield f"{bold(headline + stop.strip())} {plain(rest)}".strip()
    room -= len(lead.split())
    for story in others:
        if (room := room - len(story.split()) - 1) >= 0:
            yield f"- {plain(story)}"


def _quotation(page: FrontPage) -> str:
    if not (speech := page.quotation):
        return ""
    return f"> “{plain(_cut(speech.text or '', _WORDS_A_QUOTATION))}” — {plain(speech.speaker)}"


def _score(page: FrontPage) -> str:
    """Battles won rank the sides until one has a victory point."""
    by_wins = any(each.won for each in page.standings) and not any(each.victory_points for each in page.standings)
    shown = [
        f"{bold(placing.side)} {count(placing.won, 'win') if by_wins else placing.victory_points}"
        for placing in page.standings[:_MOST_SIDES]
    ]
    more = len(page.standings) - len(shown)
    paid = any(isinstance(item, SystemsScored) and item.points for item in page.on("war"))
    dated = "" if paid else f", after week {page.week}"
    return f"🏆 {' · '.join([*shown, *[f'{more} more'] * bool(more)])}{dated}" if shown else ""


def _outlook(page: FrontPage) -> str:
    if page.last:
        return ""
    left = next((item.weeks for item in page.on("war") if isinstance(item, WeeksLeft)), None)
    of = "" if left is None else ", the last," if left == 1 else f" of {page.week + left}"
    return f"Week {page.week + 1}{of} ends {when(page.due)}."
