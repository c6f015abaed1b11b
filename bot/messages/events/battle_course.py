"""How battles are opened, conceded and cut short."""

from bot.messages.markdown import prose, when
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.battles.events import (
    Challenged,
    Conceded,
    DecisionsDefaulted,
    FightingOver,
    LeftToTheTable,
    ScenarioSetupUsed,
)
from rules.core.english import listed


@render.register
def _(event: FightingOver) -> Post:
    text = (
        f"The fighting in {event.name} is over. Report any return fire, then `/battle next` closes it. "
        "Otherwise it closes by itself"
    )
    return Post(prose(text) + f" {when(event.at)}.")


@render.register
def _(event: Conceded) -> Post:
    if event.at_once:
        return Post(prose(f"{event.side} concedes {event.name}."))
    return Post(prose(f"{event.side} withdraws from {event.name}, after one more turn's fire."))


@render.register
def _(event: DecisionsDefaulted) -> Post:
    if event.why == "deadline":
        return Post("Time is up, and the officers decide for themselves.")
    return Post(prose(f"The open decisions in {event.name} are made by default."))


@render.register
def _(event: ScenarioSetupUsed) -> Post:
    return Post(prose(f"These are the fleets of {event.scenario}, so they start as that scenario sets them."))


@render.register
def _(event: LeftToTheTable) -> Post:
    return Post(
        "With no `kind`, these ships fight **at your table**. To play by post on the bot's map, "
        "`/umpire undo`, and start again with `kind:refereed`."
    )


@render.register
def _(event: Challenged) -> Post:
    ours, theirs = event.forces
    forces = " against ".join(f"{listed(force.ships, most=10)} ({force.points} points)" for force in event.forces)
    text = f"{ours.side} challenges {theirs.side} to a {'refereed' if event.refereed else 'table'} battle: {forces}."
    if event.scenario:
        text += f" The scenario is {event.scenario}."
    if event.objective:
        text += f" The objective is {event.objective}. For {theirs.side}: {event.their_line}"
    if event.accepted_by_computer:
        text += f" The computer plays {theirs.side}, and accepts."
    return Post(prose(text))
