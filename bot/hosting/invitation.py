"""The links by which the bot is added to a server, or to one person's account."""

import discord

from bot.settings import INVITE_PERMISSIONS


def invitation(application: int) -> str:
    server = discord.utils.oauth_url(application, permissions=INVITE_PERMISSIONS)
    personal = discord.utils.oauth_url(application, scopes=["applications.commands"]) + "&integration_type=1"
    return f"Invite link: {server}\nPersonal link, for dice in any server or DM: {personal}"
