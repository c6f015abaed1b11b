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


async def move_here(context: Context) -> None:
    """The way out of a channel that has been deleted, where no command can be given any more."""
    loaded, view = await context.load(), await context.view()
    if not view.is_umpire:
        raise Refusal("Only an umpire may move the campaign.")
    require_manager(context.author, "Moving")
    delivery_problem = context.interaction.client.outbox.delivery_problems.get(loaded.home.channel)
    if not (delivery_problem and delivery_problem.lasts):
        raise Refusal(f"{view.info.name} can post in its channel, so it stays there.")
    await context.service.move(loaded.id, new_channel(context.interaction))
    context.carried_out = True
    await context.send([Post(f"✓ {plain(view.info.name)} now lives in this channel. Its waiting posts follow.")])
