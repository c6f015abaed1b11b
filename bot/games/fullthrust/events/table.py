"""Setting up the table, orbits and landings, tows, and splash damage."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count
from rules.fullthrust.table.events import (
    BodyPlaced,
    CrashLanded,
    LostWithTug,
    OrbitChanged,
    ShipPlaced,
    SplashCounted,
    TowChanged,
    UncontrolledEntryRolled,
)
from rules.fullthrust.table.geometry import shown

_ORBIT = {
    "enters": "enters orbit round",
    "too-slow": "is too slow to hold an orbit round",
    "lands": "lands on",
    "takes-off": "takes off, and is in orbit round",
}
_ENTRY = {"crash-lands": "it crash-lands", "burns-up": "it burns up", "lost-with-all": "it is lost with all aboard"}


@render.register
def _(event: ShipPlaced) -> Post:
    place = f"{shown(event.at)}, course {event.course}, velocity {event.velocity}"
    return Post(plain(f"{event.ship.name} is placed at {place}."))


@render.register
def _(event: BodyPlaced) -> Post:
    return Post(plain(f"{event.name}, {event.diameter:g} MU across, is placed at {shown(event.at)}."))


@render.register
def _(event: OrbitChanged) -> Post:
    return Post(plain(f"{event.ship.name} {_ORBIT[event.what]} {event.planet}."))


@render.register
def _(event: CrashLanded) -> Post:
    cause = f"{event.planet} needs thrust {event.need}, and it has {event.thrust}"
    return Post(plain(f"{event.ship.name} crash-lands: {cause}."))


@render.register
def _(event: UncontrolledEntryRolled) -> Post:
    result = f"{event.total} in all, so {_ENTRY[event.result]}"
    return die_line(event.ship, f"falls into {event.planet}", event.die, None, result)


@render.register
def _(event: TowChanged) -> Post:
    tug, load = event.tug.name, event.load.name
    return Post(plain(f"{tug} has {load} in tow." if event.attached else f"{tug} releases {load}."))


@render.register
def _(event: LostWithTug) -> Post:
    return Post(plain(f"{event.ship.name} is caught in the explosion of its tug."))


@render.register
def _(event: SplashCounted) -> Post:
    text = f"{event.side_name} did {event.damage} splash damage to {event.planet}"
    if event.over_limit is not None:
        text += f", over the limit of {event.over_limit}, and loses {count(event.penalty, 'victory point')}"
    return Post(plain(f"{text}."))
