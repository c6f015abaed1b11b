"""Antimatter that bursts aboard a ship."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from bot.reports.turn_news import TurnNews, Weight, gather
from rules.fullthrust.damage.antimatter import AntimatterBurst

_BURSTS = {
    "ordered": "{} sets off its suicide charge.",
    "charge": "A damaged suicide charge bursts aboard {}.",
    "missile": "A damaged antimatter missile bursts aboard {}.",
}


@render.register
def _(event: AntimatterBurst) -> Post:
    dice = " · ".join(f"{plain(ship)}: {' '.join(map(str, faces))}" for ship, faces in event.dice)
    return Post(f"💥 {plain(_BURSTS[event.cause].format(event.ship.name))}\n> {dice}")


@gather.register
def _(event: AntimatterBurst, news: TurnNews) -> None:
    news.fired = True
    news.add(Weight.MAJOR, None, _BURSTS[event.cause].format(event.ship.name))
