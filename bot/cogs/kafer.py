"""`/kafer`."""

from discord import app_commands

from bot.cogs.completion import Kafer, Stimulus
from bot.cogs.slash import slash
from bot.desk import Call, show, submit
from bot.messages.starcruiser import kafer_status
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
    interaction: Call, ship: Kafer | None = None, stimulus: Stimulus | None = None, dice: str | None = None
) -> None:
    await submit(interaction, RollKafers(ship=ship, stimulus=stimulus, dice=dice))


@slash(group, "Each Kafer crew's quality, and what it allows")
async def status(interaction: Call) -> None:
    await show(interaction, kafer_status)
