"""A refereed turn's public post: the map, the news, and the next call with its score."""

from collections.abc import Callable, Sequence

from bot.messages.markdown import lines, plain
from bot.messages.post import Post
from bot.reports.story import quiet_story, story_of
from bot.reports.turn_news import news_of
from rules.battle.answers import Answer, DecisionPassed
from rules.battle.approach.events import TurnsFlown
from rules.battle.events import DecisionAsked, MapShown, OrdersCalled, Reacted, TurnFought
from rules.campaign.battles.events import DecisionsDefaulted
from rules.core.events import Event, SecretCommitted, SecretRevealed, SmallPrint, Speech
from rules.core.journal import Entry

_FIGHTING = (TurnFought, DecisionAsked, DecisionPassed, DecisionsDefaulted, Reacted)
_POSTED_WHOLE = (OrdersCalled, TurnsFlown, SmallPrint, Speech, SecretCommitted, SecretRevealed)


def is_turn(entry: Entry, events: Sequence[Event]) -> bool:
    """Whether an entry of a refereed battle fights a turn, or goes on with one that a decision had stopped."""
    ends_turn = any(isinstance(event, MapShown) and event.ends_turn for event in events)
    return ends_turn or isinstance(entry.command, Answer) or any(isinstance(event, _FIGHTING) for event in events)


def turn_posts(events: Sequence[Event], show: Callable[[Event], Post]) -> list[Post]:
    """Whatever pings someone or has a button is posted whole."""
    start = next((n for n, event in enumerate(events) if isinstance(event, TurnFought)), None)
    opening, events = ([], events) if start is None else (events[: start + 1], events[start + 1 :])
    heads = [(isinstance(event, TurnFought) and _title_for_all(event, events)) or show(event) for event in opening]
    news = news_of(events)
    posts = ((event, show(event)) for event in events)
    whole = [post for event, post in posts if post.buttons or post.mentions or isinstance(event, _POSTED_WHOLE)]
    stopped = any(isinstance(event, DecisionAsked) for event in events)
    story = story_of(news) or (None if stopped or start is None else quiet_story(news))
    text = lines(*((story.headline, *story.changes) if story else ()))
    return [*heads, Post(text, picture=news.chart, picture_first=True), *whole]


def _title_for_all(first: TurnFought, events: Sequence[Event]) -> Post | None:
    """Where there is news of the calls that were carried out after the first, the title must cover them too."""
    later = [(n, event) for n, event in enumerate(events) if isinstance(event, TurnFought)]
    if not later or not story_of(news_of(events[later[0][0] :])):
        return None
    last = later[-1][1].turn
    turns = f"turn {last}" if last == first.turn else f"turns {first.turn} to {last}"
    return Post(title=f"⚔️ {plain(first.name)}, {turns}")
