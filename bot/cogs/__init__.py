"""The slash commands, a module to a group. Each reads its options, calls the service and replies."""

from typing import Any

from discord import app_commands

from bot.cogs import battle, campaign, cruiser, fasa, fleet, general, hail, kafer, officer, ship, threshold, umpire

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (
    *general.commands,
    campaign.group,
    ship.group,
    officer.group,
    hail.group,
    threshold.group,
    battle.group,
    kafer.group,
    cruiser.group,
    fasa.group,
    fleet.group,
    umpire.group,
)
