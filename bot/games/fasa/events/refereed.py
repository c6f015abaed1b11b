"""A refereed turn: its phases, movement, searches, core breaches and map."""

from bot.games.fasa.events.power import weapons_shown
from bot.messages.markdown import bold, bullets, paragraphs, plain, prose
from bot.messages.phases import PHASE_NAMES
from bot.messages.post import Post
from bot.messages.render import render
from bot.messages.score import zone_text
from rules.battle.maps.hex_map_view import HexCounter
from rules.battle.maps.hexes import Hex, shown
from rules.core.english import listed
from rules.fasa import events, shields
from rules.fasa.movement.plot import plot_shown
from rules.fasa.order import ARC_WORDS
from rules.fasa.turn.sequence import PHASE_CALLS

PHASE_NAMES.update({asks: f"phase {n}" for n, asks in enumerate(PHASE_CALLS, 1)})


def pose_shown(at: Hex, course: int) -> str:
    return f"{shown(at)}, course {course}"


@render.register
def _(event: events.TurnPlanned) -> Post:
    armed = "cloaked" if event.cloaked else f"armed: {weapons_shown(event.armed) or 'nothing'}"
    return Post(
        f"ends at {pose_shown(event.at, event.course)}; moves {'/'.join(map(str, event.movement_points))}; "
        f"shields {shields.shown(event.shield_points)}; {armed}"
    )


@render.register
def _(event: events.PhaseFought) -> Post:
    return Post(f"**Phase {event.phase}**")


def _key_line(counter: HexCounter) -> str:
    return f"{bold(counter.name)} at {pose_shown(counter.at, counter.course)}: {plain('; '.join(counter.facts))}"


@render.register
def _(event: events.FasaMapShown) -> Post:
    chart = event.chart
    zones = (zone_text(zone, "hexes") for zone in chart.zones)
    return Post(paragraphs(bullets(map(_key_line, chart.counters)), *zones), title=plain(chart.title), picture=chart)


@render.register
def _(event: events.FasaShipPlaced) -> Post:
    return Post(prose(f"{event.ship.name} is placed at {pose_shown(event.at, event.course)}."))


@render.register
def _(event: events.FasaShipMoved) -> Post:
    how = f"flies {plot_shown(event.steps)} to" if event.steps else "stays at"
    return Post(prose(f"{event.ship.name} {how} {pose_shown(event.at, event.course)}."))


@render.register
def _(event: events.HeadingForced) -> Post:
    losses = (("warp power", event.warp), ("superstructure", event.superstructure))
    cost = listed(f"{points} {what}" for what, points in losses if points)
    stress = f", and the stress costs {cost}" if cost else ""
    return Post(prose(f"{event.ship.name} makes an emergency heading change{stress}."))


@render.register
def _(event: events.ArcSearched) -> Post:
    found = f"{event.found.name} at {shown(event.at)}" if event.found and event.at else "nothing"
    arc = next(word for letter, word in ARC_WORDS.items() if letter == event.arc)
    return Post(prose(f"{event.ship.name} searches its {arc} arc, and finds {found}."))


@render.register
def _(event: events.PodsJettisoned) -> Post:
    return Post(prose(f"{event.ship.name} jettisons its pods, and loses {event.warp} warp power."))


@render.register
def _(event: events.CoreBreached) -> Post:
    return Post(prose(f"The warp core of {event.ship.name} breaches, in a blast of {event.points}."))
