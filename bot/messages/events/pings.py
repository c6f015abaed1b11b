"""Who is pinged by an entry's posts, and the line that tells them what is due and when."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from bot.messages.markdown import bullets, mention, plain
from bot.messages.paused import AFTER_THE_PAUSE, render_now
from bot.messages.phases import phase_name
from bot.messages.play import Play, play_button, topic_of
from bot.messages.post import MOST_MENTIONS, Post
from bot.messages.render import render
from bot.messages.score import lead_text
from rules.battle.events import BattleClosed, BattleOpened, DecisionAsked, OrdersCalled
from rules.battle.orders.events import ComputerStoodIn
from rules.campaign.events import Owed, Proposed, Reminded
from rules.campaign.news import Gazette
from rules.campaign.teams.events import SeatVacant
from rules.campaign.umpire.events import SealedOrdersUndone
from rules.core.english import listed
from rules.core.events import Event, Speech
from rules.core.grouping import grouped
from rules.officers.events import AdmiralOffered

_WITH_OWN_DEADLINE = (OrdersCalled, DecisionAsked, Proposed)
_MOST_CHORES = 3
_EVERYTHING = "fire-and-movement"
"""The phase that needs no naming."""


def announcer(events: Sequence[Event], paused: object = False) -> Callable[[Event], Post]:
    """Renders an entry's public events. A player is pinged once, and again only for another deadline."""
    pinged: set[int] = set()
    players: dict[int, tuple[int, ...]] = {}
    for event in sorted(events, key=_precedence):
        asked = _asked(event, events)
        players[id(event)] = tuple(p for p in asked if p not in pinged or isinstance(event, _WITH_OWN_DEADLINE))
        pinged.update(asked)

    def announce(event: Event) -> Post:
        post, mentions = render_now(event, paused), players.get(id(event), ())
        if isinstance(event, OrdersCalled) or mentions:
            return _with_ping(event, replace(post, mentions=mentions), events, paused)
        return replace(post, mentions=())

    return announce


def _precedence(event: Event) -> int:
    if isinstance(event, _WITH_OWN_DEADLINE):
        return 0
    return 1 if isinstance(event, Gazette | BattleOpened) else 2


def _asked(event: Event, events: Sequence[Event]) -> tuple[int, ...]:
    match event:
        case DecisionAsked():
            return (event.player,)
        case Gazette() | Reminded():
            return tuple(debt.player for debt in event.owed if _weekly_chores(debt))
        case BattleOpened() if event.refereed:
            return ()  # its first call pings those who have ships in it
        case ComputerStoodIn() if any(isinstance(other, BattleClosed) for other in events):
            return ()
    return getattr(event, "mentions", ())


def _weekly_chores(debt: Owed) -> list[str]:
    return [chore for chore in debt.chores if chore not in debt.asked]


def due_in(moment: datetime, paused: object) -> str:
    return AFTER_THE_PAUSE if paused else f"<t:{int(moment.timestamp())}:R>"


def call_line(event: OrdersCalled, paused: object) -> str:
    limit = f" of {event.last_turn}" if event.last_turn else ""
    phase = "" if event.asks == _EVERYTHING else f" for {phase_name(event.asks, event.squadron)}"
    score = f". {plain(lead_text(event.score))}" if len(event.score) > 1 else ""
    return f"{plain(event.name)}, turn {event.turn}{limit}: orders{phase} due {due_in(event.due, paused)}{score}"


def _addressed(players: Sequence[int], line: str) -> str:
    """More mentions than are sure to fit in one message are left for `pack` to place."""
    return " ".join([*(map(mention, players) if len(players) <= MOST_MENTIONS // 2 else ()), line])


def _with_ping(event: Event, post: Post, events: Sequence[Event], paused: object) -> Post:
    # A second Play would split the message.
    beside_play = not topic_of(event) and any(
        isinstance(other, _WITH_OWN_DEADLINE) or (isinstance(other, Gazette) and other is not event) for other in events
    )
    if not (beside_play or isinstance(event, Speech) or any(isinstance(b.target, Play) for b in post.buttons)):
        post = replace(post, buttons=(play_button(topic_of(event)), *post.buttons))
    if isinstance(event, Gazette | Reminded):
        ping = "\n".join(_week_lines(event, post.mentions, paused))
        return replace(post, ping=ping, text=post.text if isinstance(event, Gazette) else "")
    if isinstance(event, OrdersCalled):
        return replace(post, text="", ping=_addressed(post.mentions, "⏰ " * event.reminder + call_line(event, paused)))
    if isinstance(event, Proposed):
        line = f"{render(event.request).text.rstrip('.:')}. An answer is due {due_in(event.due, paused)}"
        return replace(post, text=bullets(map(plain, event.details)), ping=_addressed(post.mentions, line))
    if line := post.ping or _summary(event, paused):
        return replace(post, ping=_addressed(post.mentions, line))
    if isinstance(event, SeatVacant):
        return replace(post, ping=_addressed(post.mentions, "Your seat is offered to others. Any order keeps it"))
    line = post.text.strip()
    if isinstance(event, ComputerStoodIn) and (call := next((e for e in events if isinstance(e, OrdersCalled)), None)):
        line += f" The next are due {due_in(call.due, paused)}."
    return replace(post, text="", ping=_addressed(post.mentions, line))


def _summary(event: Event, paused: object) -> str:
    """Empty for a post that is short enough to be its own ping."""
    match event:
        case DecisionAsked():
            ships = listed(dict.fromkeys(plain(question.ship) for question in event.questions), most=3)
            return f"{ships}: a decision is due {due_in(event.due, paused)}"
        case AdmiralOffered():
            return f"{plain(event.officer)} is offered promotion: an answer is due before the week ends"
        case SealedOrdersUndone():
            return "After an undo, you may have orders to give again"
        case BattleOpened():
            return f"{plain(event.name)} begins: fight it at your table now, and report here"
    return ""


def _week_lines(event: Gazette | Reminded, players: Sequence[int], paused: object) -> Iterator[str]:
    week = f"Week {event.week + 1}" if isinstance(event, Gazette) else f"⏰ Week {event.week}"
    debts = grouped((debt for debt in event.owed if debt.player in players), lambda debt: tuple(_weekly_chores(debt)))
    for chores, alike in debts.items():
        what = listed(map(plain, chores), most=_MOST_CHORES)
        yield _addressed([debt.player for debt in alike], f"{week}, due {due_in(event.due, paused)}: {what}")
