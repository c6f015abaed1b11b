"""`/kafer`."""

from discord import app_commands

from bot.cogs.autocomplete import Kafer, Stimulus
from bot.cogs.slash import slash
from bot.games.starcruiser.messages import kafer_status
from bot.interactions.context import Interaction, show, submit
from rules.starcruiser.kafers import RollKafers

group = app_commands.Group(name="kafer", description="Kafer crew quality in Star Cruiser")


@slash(
    group,
    "Roll for a Kafer crew to wake up",
    ship="Unset, all of yours that may roll",
    stimulus="What roused it this turn",
    dice="Dice thrown at a real table, one for each ship",
)
async def roll(
    interaction: Interaction, ship: Kafer | None = None, stimulus: Stimulus | None = None, dice: str | None = None
) -> None:
    await submit(interaction, RollKafers(ship=ship, stimulus=stimulus, dice=dice))


@slash(group, "Each Kafer crew's quality, and what it allows")
async def status(interaction: Interaction) -> None:
    await show(interaction, kafer_status)
