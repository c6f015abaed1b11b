"""Registering the slash commands with Discord, which limits how often that may be done."""

import hashlib
import json

from discord.ext import commands

from bot.store.database import Database

NOTE = "synced commands"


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
