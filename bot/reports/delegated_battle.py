"""The public post of a battle that its captains have fought out at once."""

from collections.abc import Callable, Iterator, Sequence

from bot.messages.markdown import lines
from bot.messages.post import Post
from bot.reports.story import story_of
from bot.reports.turn_news import TurnNews, news_of
from rules.battle.events import TurnFought
from rules.campaign.battles.delegate import Delegated
from rules.core.events import Event, SecretRevealed, SmallPrint

MOST_TURNS = 5
WORDS_A_TURN = 22


def delegated_posts(events: Sequence[Event], show: Callable[[Event], Post]) -> list[Post]:
    """A line for each of the turns that did most harm. The rest are left to Details."""
    story = Post(
        lines(*_turn_lines(events)) or "No ship is damaged.", picture=news_of(events).chart, picture_first=True
    )
    heading = (show(event) for event in events if isinstance(event, Delegated))
    return [*heading, story, *(show(event) for event in events if isinstance(event, SmallPrint | SecretRevealed))]


def _turn_lines(events: Sequence[Event]) -> Iterator[str]:
    by_turn: dict[int, list[Event]] = {}
    turn = 0
    for event in events:
        turn = event.turn if isinstance(event, TurnFought) else turn
        by_turn.setdefault(turn, []).append(event)
    news = {turn: news_of(its_events) for turn, its_events in by_turn.items()}
    for turn in sorted(sorted(news, key=lambda turn: -_harm_in(news[turn]))[:MOST_TURNS]):
        ships_only = TurnNews(ships=news[turn].ships)
        if story := story_of(ships_only, WORDS_A_TURN):
            yield f"Turn {turn}: {' '.join((story.headline, *story.changes))}"


def _harm_in(news: TurnNews) -> float:
    return sum(2 * bool(ship.fell) + len(ship.dead) + ship.share for ship in news.ships.values())
