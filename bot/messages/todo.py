"""What waits on the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from bot.messages.button_targets import BattleStatus
from bot.messages.markdown import plain
from bot.messages.paused import render_now
from bot.messages.post import Button, Post
from bot.messages.starmap import fleet_in_hand, fleet_todo
from bot.messages.status import builds_at_yards, name_and_moment, week_line
from rules.battle.battle import Battle, open_battles, ships_in
from rules.battle.control import commander_of
from rules.campaign.starmap.todo import can_build
from rules.campaign.todo import todo_items
from rules.campaign.umpire.undone_orders import undone_orders
from rules.core.participants import Player
from rules.core.ships import fleet
from rules.core.state import View


def todo(view: View, now: datetime, delivery_problems: Sequence[Post] = ()) -> Iterator[Post]:
    yield Post(week_line(view), title=f"To do: {plain(view.info.name)}")
    if view.info.closed:
        return
    waiting = [*delivery_problems, *_for_the_umpire(view)] if view.is_umpire else []
    waiting += fleet_todo(view)
    for todo_item in [*undone_orders(view), *todo_items(view, view.user, now)]:
        if todo_item.question:
            waiting.append(replace(render_now(todo_item.question, view.info.paused_at), mentions=()))
        else:
            buttons = (Button(label=todo_item.shortcut[0], target=todo_item.shortcut[1]),) if todo_item.shortcut else ()
            waiting.append(Post(f"- {plain(todo_item.text)}", buttons=buttons))
    if view.side is None and not view.is_umpire:
        waiting.append(Post("- Take a side with `/campaign join`."))
    elif view.side and not fleet(view, view.side):
        if not builds_at_yards(view, view.side):
            waiting.append(Post("- Your side has no ships. Build one with `/ship commission`."))
        elif can_build(view, view.side):
            waiting.append(Post("- Your side has no ships. Build one with `/fleet build`."))
    yield from waiting or [Post("Nothing waits on you.")]
    for battle in open_battles(view):
        if view.side in battle.sides:
            button = Button(label=f"Status of {battle.name}", target=BattleStatus(battle=battle.id))
            yield Post(f"You are in {name_and_moment(view, battle)}.{_stand_in(view, battle, now)}", buttons=(button,))
    yield from fleet_in_hand(view)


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
