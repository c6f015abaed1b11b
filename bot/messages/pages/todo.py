"""What waits on the reader: in brief, and in full."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import accumulate
from typing import Literal

from bot.messages.button_targets import BattleStatus
from bot.messages.events.pings import call_line
from bot.messages.markdown import plain
from bot.messages.orders import order_buttons
from bot.messages.pages.status import builds_at_yards, name_and_moment, week_line
from bot.messages.paused import render_now
from bot.messages.play import play_button
from bot.messages.post import Button, Page, Post
from bot.messages.starmap import MAP, STAFF, fleet_in_hand, fleet_todo
from rules.battle.battle import Battle, open_battles, ships_in
from rules.battle.control import commander_of
from rules.battle.events import OrdersCalled
from rules.battle.orders.calls import CallForOrders, call_event
from rules.campaign.diplomacy.letters import unread
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.planning.plan import SeasonPlan, can_plan
from rules.campaign.starmap.contest.relief import may_call_relief
from rules.campaign.starmap.todo import can_build, owes_fleet_orders
from rules.campaign.todo import todo_items
from rules.campaign.umpire.undone_orders import undone_orders
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.participants import Player
from rules.core.ships import fleet
from rules.core.state import View

MOST_WORDS = 80
"""For what was missed and what is due. The first thing due is always shown, and what does not fit is behind More."""


class TodoInFull(Page):
    kind: Literal["todo-in-full"] = "todo-in-full"


def todo(view: View, now: datetime, delivery_problems: Sequence[Post] = (), missed: str = "") -> Iterator[Post]:
    """What was missed, what is due, and Play."""
    yield Post(missed, title=f"To do: {plain(view.info.name)}")
    playing = not view.info.closed and (view.side is not None or view.is_umpire)
    yield Post("\n" * bool(missed) + week_line(view), buttons=(play_button(),) if playing else ())
    if view.info.closed:
        return
    due = list(_waiting(view, now, delivery_problems, brief=True))
    words = accumulate(len(post.text.split()) + len(post.buttons) for post in due)
    room = MOST_WORDS - len(missed.split())
    shown = [post for post, total in zip(due, words, strict=True) if total <= room] or due[:1]
    yield from shown or [Post("Nothing waits on you.")]
    more = f"- and {len(due) - len(shown)} more" if shown != due else ""
    yield Post(more, buttons=(Button(label="More", target=TodoInFull()),) if playing else ())


def todo_in_full(view: View, now: datetime, delivery_problems: Sequence[Post] = ()) -> Iterator[Post]:
    yield Post(week_line(view), title=f"To do: {plain(view.info.name)}")
    if view.info.closed:
        return
    yield from list(_waiting(view, now, delivery_problems, brief=False)) or [Post("Nothing waits on you.")]
    for battle in open_battles(view):
        if view.side in battle.sides:
            button = Button(label=f"Status of {battle.name}", target=BattleStatus(battle=battle.id))
            yield Post(f"You are in {name_and_moment(view, battle)}.{_stand_in(view, battle, now)}", buttons=(button,))
    yield from fleet_in_hand(view)


def _waiting(view: View, now: datetime, delivery_problems: Sequence[Post], brief: bool) -> Iterator[Post]:
    """Those with a deadline of their own come before the week's."""
    if view.is_umpire:
        yield from (*delivery_problems, *_for_the_umpire(view))
    items = [*undone_orders(view), *todo_items(view, view.user, now)]
    yield from (_question(view, item.question, brief) for item in items if item.question)
    if letters := unread(view).values():
        senders = listed(dict.fromkeys(plain(letter.side.name) for letter in letters))
        yield Post(f"- {count(len(letters), 'letter')} from {senders} to read")
    if brief:
        yield from _calls_for_others(view, now)
        if view.side and owes_fleet_orders(view, view.side, view.user):
            yield Post(f"- fleet orders for week {view.week}", buttons=(MAP, STAFF))
    else:
        yield from fleet_todo(view)
    for item in items:
        if not item.question:
            buttons = (Button(label=item.shortcut[0], target=item.shortcut[1]),) if item.shortcut else ()
            yield Post(f"- {plain(item.text)}", buttons=buttons)
    yield from _first_steps(view)


def _first_steps(view: View) -> Iterator[Post]:
    if view.is_umpire and view.find(SeasonPlan, 0) and can_plan(view):
        yield Post("- Finish your season with **Play**, and begin it.")
    if view.side is None and not view.is_umpire:
        yield Post("- Take a side with **Play**, or `/campaign join`.", buttons=(play_button(),))
    elif view.side and not fleet(view, view.side):
        if view.find(ShoppingList, view.side):
            yield Post("- Buy your fleet with **Play**.")
        elif not builds_at_yards(view, view.side):
            yield Post("- Your side has no ships. Build one with `/ship commission`.")
        elif may_call_relief(view, view.side):
            yield Post("- Your side has no ships. Call for **Relief**, under **Play**: it is free.")
        elif can_build(view, view.side):
            yield Post("- Your side has no ships. Build one with `/fleet build`.")


def _question(view: View, question: Event, brief: bool) -> Post:
    if brief and isinstance(question, OrdersCalled):
        _, *typed_and_ready = order_buttons(question.call)
        return Post(f"- {call_line(question, view.info.paused_at)}", buttons=tuple(typed_and_ready))
    return replace(render_now(question, view.info.paused_at), mentions=())


def _calls_for_others(view: View, now: datetime) -> Iterator[Post]:
    """Calls that a stand-in will answer, unless the reader does."""
    for call in view.all(CallForOrders):
        if stand_in := _stand_in(view, view.get(Battle, call.battle), now):
            yield Post(f"- {call_line(call_event(view, call, ()), view.info.paused_at)}.{stand_in}")


def _stand_in(view: View, battle: Battle, now: datetime) -> str:
    own = next((ship for ship in ships_in(view, battle) if ship.owner == view.user and ship.active), None)
    if own is None or not battle.refereed or (commander := commander_of(view, own, now)) == view.user:
        return ""
    name = plain(view.get(Player, commander).name) if commander else "The computer"
    return f" {name} commands your ships, and any order takes them back."


def _for_the_umpire(view: View) -> Iterator[Post]:
    for battle in open_battles(view):
        if battle.halted:
            yield Post(f"- {plain(battle.name)} is paused after a fault. `/umpire turn resume` tries again.")
