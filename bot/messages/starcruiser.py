"""Kafer rolls and crew quality, as posts."""

from bot.messages.post import Post
from bot.messages.render import render
from bot.messages.text import bold, lines
from rules.core.words import signed
from rules.starcruiser.cruiser import Performance
from rules.starcruiser.kafers import KaferRoll, KafersRolled


def allows(now: Performance) -> str:
    limits = now.limits
    change = "any speed change" if limits.speed_change is None else f"speed change {limits.speed_change}"
    turns = "one hexside a turn" if limits.one_hexside else "any number of hexsides"
    at_a_stop = " (turning is free at all stop)" if limits.hexside_cost else ""
    return (
        f"max speed {limits.max_speed}, {change}, {turns} at {limits.hexside_cost} MP each{at_a_stop}; "
        f"sensors {now.active} active and {now.passive} passive; signature {now.signature}"
    )


def _roll(roll: KaferRoll, sides: int) -> str:
    verb = "rises to" if roll.now.cq > roll.was else "stays at"
    need = f"1-{roll.need}" if roll.need > 1 else str(roll.need)
    return lines(
        f"🎲 {bold(roll.ship)} ({roll.stimulus}) rolled **{roll.die}** on a d{sides}, needing {need}, "
        f"and {verb} **CQ {signed(roll.now.cq)}** ({roll.now.limits.crew}).",
        f"It allows: {allows(roll.now)}.",
    )


@render.register
def _(event: KafersRolled) -> Post:
    return Post(lines(*(_roll(roll, event.sides) for roll in event.rolls)))
