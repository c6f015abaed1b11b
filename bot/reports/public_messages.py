"""A journal entry as the channel reads it."""

from collections.abc import Callable, Collection, Sequence

from bot.messages import gazette
from bot.messages.button_targets import Read, details_button
from bot.messages.entries import told_events
from bot.messages.events.pings import announcer
from bot.messages.post import Button, Message, Post, pack
from bot.messages.seasons import chronicle_messages
from bot.reports.closing_post import closing_post, is_in_closing_post
from bot.reports.delegated_battle import delegated_posts
from bot.reports.openings import opening_posts
from bot.reports.turn_news import GAMES_WITH_NEWS
from bot.reports.turn_post import is_turn, turn_posts
from rules.battle.battle import Battle, ships_in
from rules.battle.disclosure import Disclosure
from rules.battle.events import BattleClosed, BattleOpened, OrdersDisclosed, OrdersSaved, Reported
from rules.battle.maps.map_events import MapEvent
from rules.campaign.battles.delegate import Delegated
from rules.campaign.files.events import ScenarioLoaded
from rules.campaign.umpire.undo import AskToUndo
from rules.core.events import Event
from rules.core.journal import Entry
from rules.core.state import Campaign


def public_messages(entry: Entry, campaign: Campaign, unplayed: Collection[int] = ()) -> list[Message]:
    """A battle's opening and its result are posted in the channel, and all between them in its thread.

    `campaign` is as the entry left it.
    """
    public = [e for e in told_events(entry) if e.audience is None and not isinstance(e, OrdersDisclosed)]
    if not public:
        return []
    public = gazette.news_first(public, entry.number)
    public = sorted(public, key=lambda event: isinstance(event, Disclosure))  # it belongs to the closing post
    end = next((n for n, event in enumerate(public) if isinstance(event, BattleClosed)), len(public))
    show = announcer(public, campaign.info.paused_at)
    posts = _before_the_close(entry, public[:end], show, campaign)
    sealed = (event for event in entry.events if not (isinstance(event, OrdersSaved) or event.is_quiet))
    if posts and any(set(event.audience.sides) - set(unplayed) for event in sealed if event.audience):
        posts.append(Post(buttons=(Button(label="Read", target=Read(entry=entry.number)),)))
    if Reported() in public:
        if not any(post.text or post.ping for post in posts):
            posts.append(Post("A report is made, which its own side may read."))
        posts.append(Post(buttons=(Button(label="Undo", target=AskToUndo(entry=entry.number)),)))
    messages = [message.replace(battle=entry.concerns) for message in pack(posts)]
    opened = next((event for event in public if isinstance(event, BattleOpened) and event.refereed), None)
    if opened and campaign.options.threads:
        first = len(pack(posts[: [post.title for post in posts].index(show(opened).title) + 1])) - 1
        messages[first] = messages[first].replace(thread_name=opened.name)
    return [*messages, *pack(_from_the_close(entry, public[end:], show, campaign)), *chronicle_messages(public)]


def _told_as_news(campaign: Campaign, id: int | None) -> Battle | None:
    """A table battle's posts keep their dice, which its players need."""
    battle = campaign.find(Battle, id)
    if battle and battle.refereed and all(ship.game in GAMES_WITH_NEWS for ship in ships_in(campaign, battle)):
        return battle
    return None


def _before_the_close(
    entry: Entry, events: Sequence[Event], show: Callable[[Event], Post], campaign: Campaign
) -> list[Post]:
    battle, details = _told_as_news(campaign, entry.concerns), Post(buttons=(details_button(entry.number),))
    if battle and any(isinstance(event, Delegated) for event in events):
        return [*delegated_posts(events, show), details]
    if events and battle and is_turn(entry, events):
        return [*turn_posts(events, show), details]
    has_scenario = any(isinstance(event, ScenarioLoaded) for event in events)
    if has_scenario or (battle and any(isinstance(event, BattleOpened | MapEvent) for event in events)):
        return [*opening_posts(events, show, has_scenario), details]
    return [show(event) for event in events]


def _from_the_close(
    entry: Entry, events: Sequence[Event], show: Callable[[Event], Post], campaign: Campaign
) -> list[Post]:
    if not (events and isinstance(closed := events[0], BattleClosed) and _told_as_news(campaign, closed.battle)):
        return [show(event) for event in events]
    rest = (show(event) for event in events[1:] if not is_in_closing_post(event))
    return [closing_post(closed, events[1:], show), Post(buttons=(details_button(entry.number),)), *rest]
