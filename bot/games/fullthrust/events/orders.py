"""The words for what Full Thrust's referee says about orders."""

from bot.games.fullthrust.events.map_key import clock
from bot.messages.markdown import plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fullthrust.orders.events import OrderOutcome, UnknownSystems
from rules.fullthrust.table.geometry import shown


@render.register
def _(event: UnknownSystems) -> Post:
    names = listed(event.names, most=12)
    return Post(prose(f"The referee does not know these systems, which only roll at thresholds: {names}."))


@render.register
def _(event: OrderOutcome) -> Post:
    planet, at, velocity = event.planet, shown(event.at), event.velocity
    falls = f"will fall, for that takes velocity {event.orbital_velocity}"
    text = {
        "moves": f"ends at {at}, course {clock(event.course)}, velocity {velocity}"
        + f", facing {event.facing}" * bool(event.facing)
        + f"; {event.warning}" * bool(event.warning),
        "meets-orbit": f"meets the orbit of {planet} at velocity {velocity}, and "
        + ("enters it" if velocity == event.orbital_velocity else falls),
        "orbits": f"orbits on to {at}",
        "lands": f"comes down on {planet}, " + (f"and not safely: {event.warning}" if event.warning else "safely"),
        "stays": f"stays on {planet}",
        "takes-off": f"takes off, and ends in orbit round {planet}",
        "towed": "goes where its tug goes",
        "jumps": "jumps out",
        "arrives-later": "arrives later, by FTL",
        "no-helm": f"{event.event.replace('-', ' ').title()} has the helm",
    }[event.what]
    if event.fighters_wait:
        text += "; its fighters wait, for they launch only in a turn when it holds course and speed"
    return Post(plain(f"{event.move}: {text}" if event.move else text))
