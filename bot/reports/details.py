"""What the Details button shows."""

from collections.abc import Iterable, Iterator

from bot.messages.entries import told_events
from bot.messages.markdown import headed, plain
from bot.messages.post import Post
from bot.messages.render import render
from bot.reports.turn_news import news_of
from rules.battle.events import OrdersCalled, OrdersDisclosed, OrdersSaved
from rules.battle.maps.map_events import MapEvent
from rules.core.events import Event
from rules.core.journal import Entry
from rules.core.state import View

_LEFT_OUT = (OrdersCalled, OrdersDisclosed, OrdersSaved)


def details(entry: Entry, view: View) -> list[Post]:
    """Every event of the entry that the reader may see, in full, without its buttons and mentions."""
    if entry.undone:
        return [Post("That has since been undone.")]
    events = [e for e in told_events(entry) if e.seen_by(view.user, view.side) and not isinstance(e, _LEFT_OUT)]
    posts = [_in_full(event) for event in events]
    if sums := headed("Damage in all", _sums(events)):
        posts.append(Post(f"\n{sums}"))
    return posts


def _in_full(event: Event) -> Post:
    """The public post has the map, and this is its text."""
    post = render(event)
    posted = isinstance(event, MapEvent) and event.audience is None
    return Post(post.text, post.title, picture=None if posted else post.picture)


def _sums(events: Iterable[Event]) -> Iterator[str]:
    for ship in news_of(events).ships.values():
        if len(ship.hits) > 1:
            total = f"{' + '.join(map(str, ship.hits))} = {ship.damage}"
            yield f"{plain(ship.ship)}: {total}, leaving {ship.hull_name} {ship.hull_left}/{ship.hull}"
