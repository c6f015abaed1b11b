"""Setting up, the umpire's corrections, moves and the chit draw."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.maps.hexes import motion_shown
from rules.core.english import count, listed, signed
from rules.core.names import quoted
from rules.starcruiser import events


@render.register
def _(event: events.TablesChosen) -> Post:
    return Post(prose(f"Detection, hits and damage follow: {event.name}."))


@render.register
def _(event: events.IntruderChosen) -> Post:
    return Post(prose(f"{event.side_name} is the Intruder, and moves first in each turn."))


@render.register
def _(event: events.MovingOrderSet) -> Post:
    return Post(prose(f"The order of moving is {', then '.join(event.team_names)}."))


@render.register
def _(event: events.PlacedOnHex) -> Post:
    return Post(prose(f"{event.ship.name} is {motion_shown(*event.motion) if event.motion else 'placed'}."))


@render.register
def _(event: events.SealedValueSet) -> Post:
    return Post(prose(f"The umpire sets the {event.field} of {event.ship.name} to {quoted(event.typed)}."))


@render.register
def _(event: events.CrewQualitySet) -> Post:
    return Post(prose(f"The umpire sets {event.ship.name}: {event.hull.shown}, CQ {signed(event.cq)}."))


@render.register
def _(event: events.HexMovePlanned) -> Post:
    return Post(f"Ends {motion_shown(event.at, event.course, event.speed)}.")


@render.register
def _(event: events.MoveCutShort) -> Post:
    return Post(prose(f"{event.ship.name} can no longer make its move, and flies `{event.move}`."))


@render.register
def _(event: events.SquadronFormed) -> Post:
    return Post(prose(f"Squadron {event.squadron}, with {count(event.chits, 'chit')}: {listed(event.ship_names)}."))


@render.register
def _(event: events.ChitDrawn) -> Post:
    return Post(prose(f"The chit of {event.squadron} is drawn, leaving {event.left} in the cup."))


@render.register
def _(event: events.LastSquadronActs) -> Post:
    return Post("That is the last to act this turn. `/battle next` ends it.")


@render.register
def _(event: events.PickOrdered) -> Post:
    if event.squadron is None:
        return Post(prose("Your fleet commander will leave it to the draw."))
    return Post(prose(f"Your fleet commander will activate {event.squadron} at the next chance."))


@render.register
def _(event: events.SquadronPicked) -> Post:
    return Post(prose(f"The fleet commander of {event.side_name} activates {event.squadron}."))


@render.register
def _(event: events.PickFailed) -> Post:
    return Post(prose(f"{event.flagship_name} is not In Contact with {event.squadron}, and cannot activate it."))


@render.register
def _(event: events.OutOfContact) -> Post:
    return Post(prose(f"{event.ship.name} is out of contact with its squadron, so it does not act again this turn."))
