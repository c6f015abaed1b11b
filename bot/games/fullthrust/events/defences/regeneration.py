"""Armour that regenerates."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from bot.reports.turn_news import TurnNews, Weight, gather
from rules.core.english import count
from rules.fullthrust.defences.regeneration import REGROWS_ON, ArmourRegenerated


def _regrows(event: ArmourRegenerated) -> str:
    return f"{event.ship.name} regrows {count(event.boxes, 'box', 'boxes') + ' of' if event.boxes else 'no'} armour"


@render.register
def _(event: ArmourRegenerated) -> Post:
    dice = " ".join(f"**{die}**" if die >= REGROWS_ON else str(die) for die in event.dice)
    burnt = f" · {event.burnt_out} burnt out" * bool(event.burnt_out)
    left = f"{event.armour_left}/{event.armour}"
    return Post(f"🔧 {plain(_regrows(event))}, and has {left}.\n> needing {REGROWS_ON}+ · {dice}{burnt}")


@gather.register
def _(event: ArmourRegenerated, news: TurnNews) -> None:
    if event.boxes:
        news.add(Weight.MINOR, event.ship, f"{_regrows(event)}.")
