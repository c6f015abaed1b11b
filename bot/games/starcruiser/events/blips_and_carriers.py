"""Blips, decoys, and fighters with their carriers."""

from bot.games.starcruiser.events.combat import unit_shown
from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render, rolled
from rules.core.english import listed
from rules.starcruiser import events
from rules.starcruiser.records import blip_name

_FIGHTER_MOVES = {
    "launched": "{ship} launches from {carrier}.",
    "landed": "{ship} lands on {carrier}, to repair and rearm.",
    "no-bay": "{ship} cannot land: {carrier} has no free bay.",
    "stayed": "{ship} has no move, so it stays aboard {carrier} and cannot fire.",
}


@render.register
def _(event: events.BlipsRolled) -> Post:
    rolls = (f"{blip_name(roll.number)}: {rolled(roll.die, roll.need)}" for roll in event.rolls)
    return Post(f"🎲 To identify {' · '.join(rolls)}")


@render.register
def _(event: events.BlipIdentified) -> Post:
    return Post(prose(f"{blip_name(event.number)} is {listed(event.ship_names) or 'a decoy'}."))


@render.register
def _(event: events.DecoyDestroyed) -> Post:
    return Post(prose(f"A decoy draws {unit_shown(event.flight)}, and both are lost."))


@render.register
def _(event: events.FighterMoved) -> Post:
    return Post(prose(_FIGHTER_MOVES[event.what].format(ship=event.ship.name, carrier=event.carrier.name)))
