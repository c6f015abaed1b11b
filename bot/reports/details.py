"""What the Details button shows."""

from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.events import OrdersCalled, OrdersDisclosed, OrdersSaved
from rules.campaign.umpire.audit import ValueChanged
from rules.core.journal import Entry
from rules.core.state import View

_LEFT_OUT = (OrdersCalled, OrdersDisclosed, OrdersSaved, ValueChanged)


def details(entry: Entry, view: View) -> list[Post]:
    """Every event of the entry that the reader may see, in full, without its buttons and mentions."""
    if entry.undone:
        return [Post("That has since been undone.")]
    events = (e for e in entry.events if e.seen_by(view.user, view.side) and not isinstance(e, _LEFT_OUT))
    return [Post(post.text, post.title, picture=post.picture) for post in map(render, events)]
