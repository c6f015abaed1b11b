"""The slash commands, a module to a group. Each reads its options, calls the service and replies."""

from typing import Any

from discord import app_commands

from bot.cogs import battle, campaign, fleet, general, hail, officer, ship, umpire
from bot.games.fasa import cog as fasa_cog
from bot.games.fullthrust import threshold_cog
from bot.games.starcruiser import cog as starcruiser_cog
from bot.games.starcruiser import kafer_cog

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (
    *general.commands,
    campaign.group,
    ship.group,
    officer.group,
    hail.group,
    threshold_cog.group,
    battle.group,
    kafer_cog.group,
    starcruiser_cog.group,
    fasa_cog.group,
    fleet.group,
    umpire.group,
)
