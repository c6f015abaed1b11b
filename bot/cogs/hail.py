"""`/hail`."""

from discord import app_commands

from bot.cogs.autocomplete import OtherShip, OwnShip
from bot.cogs.slash import slash
from bot.interactions.context import Interaction, submit
from rules.campaign.chat import SendMessage

group = app_commands.Group(name="hail", description="Open a channel to another ship")


@slash(
    group,
    "Send a message from ship to ship, in character",
    ship="Your ship",
    target="The ship to hail",
    text="The message",
    private="Only the two sides can read it",
)
async def message(interaction: Interaction, ship: OwnShip, target: OtherShip, text: str, private: bool = False) -> None:
    await submit(interaction, SendMessage(ship=ship, target=target, text=text, private=private))
