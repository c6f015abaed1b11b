"""Files loaded into a campaign, and the campaign as a file."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.files.events import (
    CampaignErased,
    CampaignImported,
    CampaignRestored,
    CultureLoaded,
    EventDeckLoaded,
    FullExportTaken,
    ScenarioLoaded,
    ScenarioOptionsSet,
    SymbolsLoaded,
)
from rules.core.english import listed


@render.register
def _(event: ScenarioLoaded) -> Post:
    return Post(prose(f"Scenario: {event.name}. {event.briefing}".strip()))


@render.register
def _(event: ScenarioOptionsSet) -> Post:
    options = listed(f"`{name} {value}`" for name, value in event.options)
    return Post(prose(f"Its options: {options}."))


@render.register
def _(event: SymbolsLoaded) -> Post:
    text = f"Threshold cards are now made from {len(event.symbols)} symbols: {listed(event.symbols, most=40)}."
    if event.repeated:
        text += f" Listed more than once, and counted once: {listed(event.repeated, most=8)}."
    return Post(prose(text))


@render.register
def _(event: EventDeckLoaded) -> Post:
    return Post(f"A new event deck of {event.cards} cards replaces the old one.")


@render.register
def _(event: CultureLoaded) -> Post:
    return Post(prose(f"The culture {event.name} is ready for any side."))


@render.register
def _(event: CampaignImported) -> Post:
    text = (
        f"{event.by} has brought {event.name} here, in week {event.week}, with new dice secrets. "
        "It is paused until `/umpire turn resume`."
    )
    return Post(prose(text))


@render.register
def _(event: CampaignRestored) -> Post:
    text = (
        f"The host has restored {event.name} from a backup made in week {event.week}, with new dice secrets. "
        "Whatever was done since must be done again: `/campaign log` shows what stands. "
        "It is paused until `/umpire turn resume`."
    )
    return Post(prose(text), mentions=event.mentions)


@render.register
def _(event: FullExportTaken) -> Post:
    text = f"Umpire {event.umpire} has taken a full export, which shows all that is sealed."
    return Post(prose(f"{text} The dice secrets in use are replaced."))


@render.register
def _(event: CampaignErased) -> Post:
    return Post("Its records have been erased for good.")
