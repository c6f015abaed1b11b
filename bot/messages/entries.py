"""A journal entry as the channel reads it, as its author's receipt, and as the log tells it later."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.messages import campaign, gazette, officers, starmap
from bot.messages import events as shared_events
from bot.messages import orders as messages_orders
from bot.messages.button_targets import Read
from bot.messages.events.reactions import label_of
from bot.messages.markdown import mention, plain
from bot.messages.paused import render_now
from bot.messages.post import Button, Message, Post, pack
from bot.messages.presenter import PRESENTERS
from bot.messages.render import render
from rules.battle.events import BattleClosed, BattleOpened, DecisionAsked, OrdersDisclosed, OrdersSaved, Reported
from rules.battle.hex_map_view import Plotted
from rules.campaign.events import CampaignClosed, CampaignOpened, Commissioned
from rules.campaign.files.load import Load
from rules.campaign.fleet.ships import Commission
from rules.campaign.news import Gazette
from rules.campaign.starmap.map_view import Mapped
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.campaign.umpire.audit import ValueChanged
from rules.campaign.umpire.undo import AskToUndo
from rules.core.events import Event, SmallPrint
from rules.core.journal import Entry
from rules.core.participants import Side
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


def _told(entry: Entry) -> list[Event]:
    """Old and new values are for the audit."""
    return [event for event in entry.events if not isinstance(event, ValueChanged)]


def public_messages(
    entry: Entry, threads: bool = False, paused: bool = False, unplayed: Collection[int] = ()
) -> list[Message]:
    """A battle's opening and its result are posted in the channel, and all between them in its thread."""
    public = [event for event in _told(entry) if event.audience is None and not isinstance(event, OrdersDisclosed)]
    if not public:
        return []
    public = gazette.news_first(public)
    end = next((n for n, event in enumerate(public) if isinstance(event, BattleClosed)), len(public))
    show = partial(render_now, paused=paused)
    posts = [show(event) for event in public[:end]]
    sealed = (event for event in entry.events if not (isinstance(event, OrdersSaved) or event.is_quiet))
    if posts and any(set(event.audience.sides) - set(unplayed) for event in sealed if event.audience):
        posts.append(Post(buttons=(Button(label="Read", target=Read(entry=entry.number)),)))
    if Reported() in public:
        posts.append(Post(buttons=(Button(label="Undo", target=AskToUndo(entry=entry.number)),)))
    messages = [message.replace(battle=entry.concerns) for message in pack(posts)]
    opened = next((event for event in public if isinstance(event, BattleOpened) and event.refereed), None)
    if opened and threads:
        first = len(pack(map(show, public[: public.index(opened) + 1]))) - 1
        messages[first] = messages[first].replace(thread_name=opened.name)
    return [*messages, *pack(map(show, public[end:]))]


def private_events(entry: Entry, view: View) -> list[Event]:
    private = [event for event in _told(entry) if event.audience and event.seen_by(view.user, view.side)]
    for presenter in PRESENTERS.values():
        private = presenter.private_events(private, entry, view)
    return private


def receipt(entry: Entry, view: View) -> list[Post]:
    """The gist of what the channel is told, and all that is for the author alone."""
    told = [event for event in _told(entry) if event.audience is None and not isinstance(event, SmallPrint | Reported)]
    private = [messages_orders.with_plot(event, view) for event in private_events(entry, view)]
    headline = _headline_of(type(entry.command))
    headlines = [event for event in told if isinstance(event, headline)]
    gist = [_gist(event, view) for event in headlines[-1:] or told[:1]]
    first, *rest = [*gist, *private] or [Post("Done.")]
    mark = "" if first.text.lstrip().startswith("⚠") else "✓ "
    return [replace(first, text=f"{mark}{first.text.strip()}"), *rest]


def _headline_of(command: type) -> tuple[type[Event], ...]:
    tables = (_HEADLINE_OF, *(presenter.headlines for presenter in PRESENTERS.values()))
    return next((table[command] for table in tables if command in table), HEADLINES)


def _gist(event: Event, view: View) -> Post:
    post = render_now(event, view.info.paused_at)
    if isinstance(event, CampaignOpened):
        return Post(f"{post.title}. {post.text}")
    if isinstance(event, DecisionAsked):
        choices = "; ".join(plain(label_of(question)) for question in event.questions)
        return Post(f"Reported. It waits for {mention(event.player)} to decide: {choices}.")
    return Post(post.text if isinstance(event, Mapped) else post.title or post.text)


def log_posts(entries: Sequence[Entry], view: View) -> Iterator[Post]:
    """Without the buttons, pictures, plots and mentions that the posts first had."""
    for entry in entries:
        posts = [render(e) for e in _told(entry) if e.seen_by(view.user, view.side) and not isinstance(e, Plotted)]
        yield Post(f"\n{heading(entry, view)}")
        yield from (Post((f"**{post.title}**\n" if post.title else "") + post.text.strip()) for post in posts)


def heading(entry: Entry, view: View, number: int | None = None) -> str:
    """The log gives no numbers, whose gaps would count the sealed orders."""
    side = view.find(Side, entry.side)
    author = plain(entry.author.name) + (f" for {plain(side.name)}" if side else "")
    undone = " · **undone**" if entry.undone else ""
    week = f"Entry {number} · week {entry.week}" if number else f"Week {entry.week}"
    return f"-# {week} · <t:{int(entry.at.timestamp())}:f> · {author}{undone}"
