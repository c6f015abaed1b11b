"""The journal's entries as `/umpire audit` lists them."""

from bot.messages.entries import heading
from bot.messages.markdown import lines, plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.events import OrdersDisclosed
from rules.campaign.umpire.audit import ValueChanged, summary_for
from rules.core.journal import Entry
from rules.core.state import View


def audit_line(entry: Entry, view: View, number: int) -> Post:
    seen = [event for event in entry.events if event.seen_by(view.user, view.side)]
    changed = [event for event in seen if isinstance(event, ValueChanged)]
    disclosed = [event for event in seen if isinstance(event, OrdersDisclosed)]
    details = (render(event).text for event in [*changed[-1:], *disclosed])
    return Post(lines(heading(entry, view, number), plain(summary_for(entry, view)), *details))
