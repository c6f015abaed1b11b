"""The Sa'Vasku's power, biomass and leeches, as posts and as a turn's news."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from bot.reports.turn_news import TurnNews, Weight, gather
from rules.fullthrust.savasku.events import BiomassChanged, LeechAttached, PowerShared


@render.register
def _(event: PowerShared) -> Post:
    pools = f"move {event.move}, attack {event.attack}, defence {event.defence}, repair {event.repair}"
    return Post(prose(f"{event.ship.name} shares its power: {pools}."))


@render.register
def _(event: BiomassChanged) -> Post:
    change = f"{'spends' if event.spent > 0 else 'regains'} {abs(event.spent)} biomass"
    cause = {"grown": " on drones", "absorbed": " from its drones", "reported": ""}[event.cause]
    return Post(prose(f"{event.ship.name} {change}{cause}, and has {event.hull_left}."))


@render.register
def _(event: LeechAttached) -> Post:
    return Post(prose(f"A leech from {event.ship.name} fastens on {event.target.name}."))


@gather.register
def _(event: BiomassChanged, news: TurnNews) -> None:
    deed = "grows" if event.spent > 0 else "takes back its"
    news.add(Weight.MINOR, event.ship, f"{event.ship.name} {deed} drones.")


@gather.register
def _(event: LeechAttached, news: TurnNews) -> None:
    news.add(Weight.NOTABLE, event.target, f"A leech fastens on {event.target.name}.")
