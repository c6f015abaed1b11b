"""`/threshold`."""

from discord import app_commands

from bot.cogs.completion import AnyShip, KeptCard, OwnShip
from bot.cogs.slash import slash
from bot.desk import Call, submit
from rules.fullthrust.draws import DrawThreshold, PlayCard

group = app_commands.Group(name="threshold", description="Threshold checks and event cards")


@slash(group, "Make one threshold check, with no damage marked", check="Which threshold: 1, 2 or 3")
async def draw(interaction: Call, ship: AnyShip, check: int, dice: str | None = None) -> None:
    await submit(interaction, DrawThreshold(ship=ship, check=check, dice=dice))


@slash(group, "Play an event card that a ship has kept", card="The kept card")
async def play(interaction: Call, ship: OwnShip, card: KeptCard) -> None:
    await submit(interaction, PlayCard(ship=ship, card=card))
