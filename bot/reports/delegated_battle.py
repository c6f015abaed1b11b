"""The public post of a battle that its captains have fought out at once."""

from collections.abc import Callable, Iterator, Sequence

from bot.messages.markdown import lines
from bot.messages.post import Post
from bot.reports.story import story_of
from bot.reports.turn_news import news_of
from rules.battle.events import TurnFought
from rules.campaign.battles.delegate import Delegated
from rules.core.events import Event, SecretRevealed, SmallPrint

MOST_TURNS = 8
WORDS_A_TURN = 22


def delegated_posts(events: Sequence[Event], show: Callable[[Event], Post]) -> list[Post]:
    """A line for each turn with news. Of a long battle, the first of those and the last few."""
    told = list(_turn_lines(events))
    told = told if len(told) <= MOST_TURNS else [told[0], "…", *told[1 - MOST_TURNS :]]
    story = Post(lines(*told) or "No ship is damaged.", picture=news_of(events).chart, picture_first=True)
    heading = (show(event) for event in events if isinstance(event, Delegated))
    return [*heading, story, *(show(event) for event in events if isinstance(event, SmallPrint | SecretRevealed))]


def _turn_lines(events: Sequence[Event]) -> Iterator[str]:
    turns: dict[int, list[Event]] = {}
    turn = 0
    for event in events:
        turn = event.turn if isinstance(event, TurnFought) else turn
        turns.setdefault(turn, []).append(event)
    for turn, its_events in turns.items():
        if story := story_of(news_of(its_events), WORDS_A_TURN):
            yield f"Turn {turn}: {' '.join((story.headline, *story.changes))}"
