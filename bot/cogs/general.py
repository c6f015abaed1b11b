"""The commands that belong to no group."""

from bot.cogs.autocomplete import RuleName, Topic
from bot.cogs.slash import anywhere, slash
from bot.help.pages import help_page, rule_page
from bot.interactions.context import Interaction, deferred
from bot.interactions.page_handlers import open_page
from bot.interactions.trials import answer
from bot.messages.button_targets import Todo
from rules.campaign.chat import DiceTrial, RollDice
from rules.campaign.fleet.trials import has_campaign
from rules.core.options import Options
from rules.core.ships import fleet
from rules.core.state import View


@slash(None, "All that waits on you, with a button for each")
async def todo(interaction: Interaction) -> None:
    async with deferred(interaction) as context:
        await open_page(Todo(), context)


@anywhere
@slash(None, "How Wardroom works", topic="What you want help with")
async def help_(interaction: Interaction, topic: Topic | None = None) -> None:
    async with deferred(interaction) as context:
        await context.send(help_page(topic))


@anywhere
@slash(None, "A rule, with the ruling and options in force here", name="A rule, an action or an event card")
async def rule(interaction: Interaction, name: RuleName) -> None:
    async with deferred(interaction) as context:
        view = await context.view() if await context.find() else None
        await context.send(rule_page(name, view.options, _games_played(view)) if view else rule_page(name, Options()))


def _games_played(view: View) -> list[str]:
    """First those of the reader's own ships, and among them those in a battle."""
    ships = sorted(fleet(view), key=lambda ship: (ship.side != view.side, ship.battle is None))
    return list(dict.fromkeys(ship.game for ship in ships))


@anywhere
@slash(None, "Roll dice; in a campaign, on the record", dice="Such as 3d6+1", reason="What the roll is for")
async def roll(interaction: Interaction, dice: str, reason: str | None = None) -> None:
    def request(view: View) -> RollDice | DiceTrial:
        recorded = has_campaign(view) and not view.info.closed
        return (RollDice if recorded else DiceTrial)(dice=dice, reason=reason)

    await answer(interaction, request)


commands = (todo, help_, rule, roll)
