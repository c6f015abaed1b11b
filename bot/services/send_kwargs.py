"""Turning one of our messages into what discord.py sends."""

import asyncio
import io
import logging
from collections.abc import Sequence
from typing import Any

import discord

from bot.messages.post import Message
from bot.pictures.dispatch import draw
from bot.services.component_ids import EVERYONE, custom_id
from bot.store.database import Database

Attachment = tuple[str, bytes]
COLOUR = discord.Colour(0x3D7EAA)

log = logging.getLogger(__name__)


async def parts_of(
    message: Message, database: Database, campaign: int, reader: int = EVERYONE, attachments: Sequence[Attachment] = ()
) -> dict[str, Any]:
    """The reader of a private message is a user's id."""
    pictures = []
    for subject in message.pictures:
        try:
            pictures.append(await asyncio.to_thread(draw, subject))
        except Exception:
            # The text says all that the picture would, and a post that cannot be made holds up every later one.
            log.exception("A picture could not be drawn, so its message goes without it")
    pictures = [(f"{n}-{name}" if n > 1 else name, png) for n, (name, png) in enumerate(pictures, 1)]
    parts: dict[str, Any] = {
        "content": message.content or None,
        "files": [discord.File(io.BytesIO(content), name) for name, content in (*pictures, *attachments)],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(id) for id in message.mentions]
        ),
    }
    if message.is_embedded:
        embeds = parts["embeds"] = [discord.Embed(description=text or None, colour=COLOUR) for text in message.panels]
        embeds[0].title = message.title
        if pictures and message.picture_first and (message.title or message.body):
            # An embed's image is drawn under its text.
            embeds.insert(0, discord.Embed(colour=COLOUR).set_image(url=f"attachment://{pictures[0][0]}"))
        elif pictures:
            embeds[-1].set_image(url=f"attachment://{pictures[0][0]}")
        parts["embeds"] = [embed for embed in embeds if embed.title or embed.description or embed.image]
    if message.buttons:
        view = parts["view"] = discord.ui.View(timeout=None)
        for button in message.buttons:
            style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
            id = await custom_id(database, campaign, button.target, reader)
            view.add_item(discord.ui.Button(label=button.label, custom_id=id, style=style))
        # Presses are routed by their custom id. A stopped view is not kept in memory for each post.
        view.stop()
    return parts
