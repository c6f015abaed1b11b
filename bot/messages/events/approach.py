"""Deployment, turns that are flown at once, and battles that are left to the captains."""

from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.battle.approach.events import DeploymentChosen, TurnsFlown
from rules.campaign.battles.delegate import Delegate, Delegated, DelegationDeclined, DelegationProposed
from rules.campaign.battles.deploy import deployment_words
from rules.core.english import listed


@render.register
def _(event: DeploymentChosen) -> Post:
    ships = listed((ship.name for ship in event.ships), most=4)
    how = deployment_words(event.deployment, len(event.ships), event.has_speed)
    return Post(prose(f"{event.by} deploys {ships}: {how}."))


@render.register
def _(event: TurnsFlown) -> Post:
    turns = f"Turn {event.first} is" if event.first == event.last else f"Turns {event.first} to {event.last} are"
    return Post(f"{turns} flown at once, with nothing to decide.")


@render.register
def _(event: DelegationProposed) -> Post:
    agree = Delegate(battle=f"#{event.battle}", turn=event.turn)
    return Post(
        f"{plain(event.by)} would leave {bold(event.name)} to the captains, to fight out at once. "
        f"{listed(map(plain, event.waiting_for), most=6)} can agree until turn {event.turn} ends.",
        buttons=(Button(label="Agree", target=agree), Button(label="Decline", target=agree.replace(agree=False))),
        mentions=event.mentions,
    )


@render.register
def _(event: DelegationDeclined) -> Post:
    return Post(prose(f"{event.by} will not leave {event.name} to the captains."))


@render.register
def _(event: Delegated) -> Post:
    return Post(title=f"{event.name}: left to the captains")
