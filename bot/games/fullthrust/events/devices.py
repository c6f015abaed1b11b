"""The use of devices, as posts."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.fullthrust.devices.events import DeviceOrderTrimmed, WaveGunCharged


@render.register
def _(event: DeviceOrderTrimmed) -> Post:
    could = f"could `{event.word}` only in part" if event.in_part else f"could not `{event.word}`"
    return Post(prose(f"{event.ship.name} {could}. {event.refusal}"))


@render.register
def _(event: WaveGunCharged) -> Post:
    result = f"{event.charge} of the {event.need} that it needs"
    return die_line(event.ship, f"charges {event.tag}", event.die, None, result)
