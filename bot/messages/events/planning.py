"""Setting up a campaign."""

from bot.messages.markdown import bold, plain, when
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.campaign.planning.events import FleetBought, Invited, SeasonBeingPlanned
from rules.campaign.planning.invitation import AcceptInvitation
from rules.core.english import listed

MOST_NAMED = 8


@render.register
def _(event: SeasonBeingPlanned) -> Post:
    text = f"{bold(event.umpire)} is making the season. Its week turns every {plain(event.schedule)}."
    return Post(f"{text} The invitation will be posted here.", title=f"🚀 {plain(event.name)} is coming")


@render.register
def _(event: Invited) -> Post:
    buy = f", and buy a fleet of {event.allowance} points with **Play**" * bool(event.allowance)
    then = (
        f"The first week ends {when(event.due)}. The computer plays any empty seat."
        if event.due
        else "The battle opens when every seat is taken, or when an umpire starts it." * event.battle
    )
    buttons = (Button(label=f"Join {name}", target=AcceptInvitation(side=id), main=True) for id, name in event.seats)
    return Post(f"**Take a seat**{buy}. {then}".strip(), buttons=tuple(buttons))


@render.register
def _(event: FleetBought) -> Post:
    ships = (f"{plain(ship)} ({plain(design)})" for ship, design in zip(event.ships, event.designs, strict=True))
    return Post(f"{bold(event.side)} launches a fleet of {event.points} points: {listed(ships, most=MOST_NAMED)}.")
