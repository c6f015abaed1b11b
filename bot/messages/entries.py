"""A journal entry as its author's receipt, and as the log tells it later."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.messages import campaign, gazette, officers, starmap
from bot.messages import events as shared_events
from bot.messages import orders as messages_orders
from bot.messages.events.officer_actions import label_of
from bot.messages.markdown import mention, plain
from bot.messages.paused import render_now
from bot.messages.play import play_button
from bot.messages.post import Post
from bot.messages.presenter import PRESENTERS
from bot.messages.render import render
from rules.battle.events import BattleClosed, DecisionAsked, Reported
from rules.battle.maps.hex_map_view import HexMapEvent
from rules.campaign.battles.delegate import Delegated
from rules.campaign.events import CampaignClosed, CampaignOpened, Commissioned
from rules.campaign.files.load import Load
from rules.campaign.fleet.ships import Commission
from rules.campaign.news import Gazette
from rules.campaign.player_events import PlayerJoined
from rules.campaign.starmap.map_view import Mapped
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.campaign.umpire.audit import ValueChanged
from rules.core.events import Event, SmallPrint
from rules.core.journal import Entry
from rules.core.participants import Player, Side
from rules.core.state import View

RENDERERS = (
    campaign,
    gazette,
    officers,
    messages_orders,
    shared_events,
    starmap,
)
"""Importing these is what registers them."""
HEADLINES = (BattleClosed, CampaignClosed, Gazette)
"""What a command was for, although its housekeeping is told first."""
_HEADLINE_OF: dict[type, tuple[type[Event], ...]] = {
    Commission: (Commissioned,),
    GenerateMap: (Mapped,),
    Load: (Mapped,),
}


def told_events(entry: Entry) -> list[Event]:
    """Old and new values are for the audit."""
    return [event for event in entry.events if not isinstance(event, ValueChanged)]


def private_events(entry: Entry, view: View) -> list[Event]:
    private = [event for event in told_events(entry) if event.audience and event.seen_by(view.user, view.side)]
    for presenter in PRESENTERS.values():
        private = presenter.private_events(private, entry, view)
    return private


def receipt(entry: Entry, view: View) -> list[Post]:
    """The gist of what the channel is told, and all that is for the author alone."""
    told = [
        event for event in told_events(entry) if event.audience is None and not isinstance(event, SmallPrint | Reported)
    ]
    # A whole battle's sealed dice would bury its result. They are behind Read.
    sealed = [] if any(isinstance(event, Delegated) for event in told) else private_events(entry, view)
    private = [messages_orders.with_plot(event, view) for event in sealed]
    headline = _headline_of(type(entry.command))
    headlines = [event for event in told if isinstance(event, headline)]
    gist = [_gist(event, view) for event in headlines[-1:] or told[:1]]
    first, *rest = [*gist, *private] or [Post("Done.")]
    mark = "" if first.text.lstrip().startswith("⚠") else "✓ "
    buttons = (*first.buttons, play_button()) if _has_joined(told, view) else first.buttons
    return [replace(first, text=f"{mark}{first.text.strip()}", buttons=buttons), *rest]


def _has_joined(events: Sequence[Event], view: View) -> bool:
    reader = view.find(Player, view.user)
    return any(isinstance(event, PlayerJoined) and reader and reader.name == event.player for event in events)


def _headline_of(command: type) -> tuple[type[Event], ...]:
    tables = (_HEADLINE_OF, *(presenter.headlines for presenter in PRESENTERS.values()))
    return next((table[command] for table in tables if command in table), HEADLINES)


def _gist(event: Event, view: View) -> Post:
    post = render_now(event, view.info.paused_at)
    if isinstance(event, CampaignOpened):
        return Post(f"{post.title}. {campaign.timetable(event)}")
    if isinstance(event, DecisionAsked):
        choices = "; ".join(plain(label_of(question)) for question in event.questions)
        return Post(f"Reported. It waits for {mention(event.player)} to decide: {choices}.")
    return Post(post.text if isinstance(event, Mapped) else post.title or post.text)


def log_posts(entries: Sequence[Entry], view: View) -> Iterator[Post]:
    """Without the buttons, pictures, plots and mentions that the posts first had."""
    for entry in entries:
        posts = [
            render(e) for e in told_events(entry) if e.seen_by(view.user, view.side) and not isinstance(e, HexMapEvent)
        ]
        yield Post(f"\n{heading(entry, view)}")
        yield from (Post((f"**{post.title}**\n" if post.title else "") + post.text.strip()) for post in posts)


def heading(entry: Entry, view: View, number: int | None = None) -> str:
    """The log gives no numbers, whose gaps would count the sealed orders."""
    side = view.find(Side, entry.side)
    author = plain(entry.author.name) + (f" for {plain(side.name)}" if side else "")
    undone = " · **undone**" if entry.undone else ""
    week = f"Entry {number} · week {entry.week}" if number else f"Week {entry.week}"
    return f"-# {week} · <t:{int(entry.at.timestamp())}:f> · {author}{undone}"
