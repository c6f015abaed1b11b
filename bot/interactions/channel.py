"""The channel in which a campaign is to live."""

import discord

from bot.interactions.context import Context, Interaction
from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.settings import PERMISSIONS
from bot.store.campaigns import CampaignChannel
from rules.campaign.lifecycle import require_manager
from rules.core.english import listed
from rules.core.refusal import Refusal

_PERMISSION_NAMES = {"read_messages": "View Channel"}


def new_channel(interaction: Interaction) -> CampaignChannel:
    """This channel, if a campaign could live in it."""
    if isinstance(interaction.channel, discord.Thread) or not (interaction.guild_id and interaction.channel_id):
        raise Refusal("A campaign lives in a server's text channel, and not in a thread. Start it in one.")
    missing = [name for name, needed in PERMISSIONS & ~interaction.app_permissions if needed]
    if missing:
        names = listed(_PERMISSION_NAMES.get(name, name.replace("_", " ").title()) for name in missing)
        raise Refusal(f"Wardroom could not post the campaign's news here. Give it {names} in this channel.")
    return CampaignChannel(interaction.guild_id, interaction.channel_id)


async def move_here(desk: Context) -> None:
    """The way out of a channel that has been deleted, where no command can be given any more."""
    loaded, view = await desk.load(), await desk.view()
    if not view.umpires:
        raise Refusal("Only an umpire may move the campaign.")
    require_manager(desk.author, "Moving")
    holdup = desk.interaction.client.outbox.holdups.get(loaded.home.channel)
    if not (holdup and holdup.lasts):
        raise Refusal(f"{view.charter.name} can post in its channel, so it stays there.")
    await desk.service.move(loaded.id, new_channel(desk.interaction))
    desk.carried_out = True
    await desk.say([Post(f"✓ {plain(view.charter.name)} now lives in this channel. Its waiting posts follow.")])
