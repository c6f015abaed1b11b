"""Registering the slash commands with Discord, which limits how often that may be done."""

import hashlib
import json

import discord
from discord import app_commands
from discord.ext import commands

from bot.store.database import Database

NOTE = "synced commands"
ANYWHERE = "anywhere"
"""The key, in a command's `extras`, of one that needs no campaign."""


def may_be_user_installed(application: discord.AppInfo | None) -> bool:
    """False if its owner has allowed only Guild Install, when Discord would refuse commands that allow more."""
    return not (application and application.guild_integration_config and not application.user_integration_config)


def allow_anywhere(bot: commands.AutoShardedBot) -> None:
    """Discord sets where a command may be used only at the top level, so one subcommand brings its whole group."""
    personal = may_be_user_installed(bot.application)
    for command in bot.tree.walk_commands():
        if command.extras.get(ANYWHERE):
            top = command.root_parent or command
            top.allowed_installs = app_commands.AppInstallationType(guild=True, user=personal)
            top.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=personal)


async def sync_if_changed(bot: commands.AutoShardedBot, database: Database) -> None:
    if await database.note(NOTE) != await _fingerprint(bot):
        await bot.tree.sync()
        await database.set_note(NOTE, await _fingerprint(bot))


async def _fingerprint(bot: commands.AutoShardedBot) -> str:
    """Of our commands, and of which ones Discord holds: another release or another token may have changed those."""
    assert bot.application_id
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = sorted(
        (each["id"], each.get("version")) for each in await bot.http.get_global_commands(bot.application_id)
    )
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
