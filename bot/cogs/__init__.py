"""The slash commands, a module to a group. Each reads its options, calls the service and replies."""

from typing import Any

from discord import app_commands

from bot.cogs import battle, campaign, fleet, general, hail, officer, ship, treaty, umpire

COMMANDS: list[app_commands.Command[Any, ..., Any] | app_commands.Group] = [
    *general.commands,
    campaign.group,
    ship.group,
    officer.group,
    hail.group,
    battle.group,
    fleet.group,
    treaty.group,
    umpire.group,
]
"""`bot.games.registry` adds those of each game."""
