"""`/kafer`."""

from discord import app_commands
from discord.app_commands import Transform

from bot.cogs.autocomplete import Completed, among
from bot.cogs.slash import slash
from bot.games.starcruiser.messages import kafer_status
from bot.interactions.context import Interaction, show, submit
from rules.core.ships import fleet
from rules.starcruiser.kafers import STIMULI, RollKafers, is_kafer

Kafer = Transform[str, Completed(lambda view, given: [s.name for s in fleet(view) if is_kafer(view, s)])]
Stimulus = Transform[str, among(STIMULI)]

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
