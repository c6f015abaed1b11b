"""Objectives and their goals, as posts."""

from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.draw_offers import DrawDeclined
from rules.battle.objectives.events import GoalScored, ObjectiveSet, ObjectivesLoaded
from rules.core.english import count, listed


@render.register
def _(event: ObjectiveSet) -> Post:
    heading = f"🎯 {bold(event.name)}, by turn {event.last_turn}."
    if len(event.roles) > 1 and {(role.line, role.head_start) for role in event.roles} == {(event.roles[0].line, 0)}:
        return Post(f"{heading} {plain(event.roles[0].line)}")
    roles = (
        f"{bold(role.side)}: {plain(role.line)}"
        + (f" You start with {count(role.head_start, 'point')}." if role.head_start else "")
        for role in event.roles
    )
    return Post(lines(heading, bullets(roles)))


@render.register
def _(event: GoalScored) -> Post:
    ships, one = listed((ship.name for ship in event.ships), most=3), len(event.ships) == 1
    verbs = {"leave": ("passes", "pass"), "land": ("reaches", "reach"), "bombard": ("bombards", "bombard")}
    deed = f"{ships} {verbs[event.do][not one]}" if event.do in verbs else f"{event.side} holds"
    points = f": {count(event.points, 'point')}" if event.points else ""
    unseen = " The enemy does not know." if event.audience else ""
    return Post("🎯 " + plain(f"{deed} {event.place}{points}.{unseen}"))


@render.register
def _(event: ObjectivesLoaded) -> Post:
    names = listed(map(bold, event.names), most=10)
    return Post(f"Loaded {count(len(event.names), 'objective')}: {names}. Choose one as a battle's `objective`.")


@render.register
def _(event: DrawDeclined) -> Post:
    return Post(f"The computer declines a draw for {plain(event.side)}, and fights on in {bold(event.name)}.")
