"""Putting a screen in the console's message."""

import io
import logging
from dataclasses import dataclass
from typing import Any

import discord

from bot.console.layout import Layout, Select, TapButton
from bot.interactions.context import Context
from bot.messages.post import LONGEST_EMBED, Button
from bot.pictures import dispatch
from bot.services.component_ids import custom_id
from bot.services.send_kwargs import COLOUR, Attachment
from rules.core.english import shortened

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DrawnScreen:
    layout: Layout
    picture: Attachment | None


def drawn(layout: Layout) -> DrawnScreen:
    try:
        return DrawnScreen(layout, dispatch.draw(layout.picture) if layout.picture else None)
    except Exception:
        log.exception("A picture could not be drawn, so the console goes without it")
        return DrawnScreen(layout, None)


async def show(context: Context, screen: DrawnScreen) -> None:
    """An embed draws its picture below its text, so the picture has an embed of its own, which comes first."""
    embeds = [discord.Embed(description=shortened(screen.layout.text, LONGEST_EMBED), colour=COLOUR)]
    files = []
    if screen.picture:
        name, content = screen.picture
        files.append(discord.File(io.BytesIO(content), name))
        embeds.insert(0, discord.Embed(colour=COLOUR).set_image(url=f"attachment://{name}"))
    view = discord.ui.View(timeout=None)
    for n, row in enumerate(screen.layout.rows):
        for item in [_select(row)] if isinstance(row, Select) else [await _button(context, each) for each in row]:
            item.row = n
            view.add_item(item)
    view.stop()  # so that discord.py keeps nothing for it in memory
    await context.interaction.edit_original_response(content=None, embeds=embeds, attachments=files, view=view)


async def _button(context: Context, button: TapButton | Button) -> discord.ui.Item[Any]:
    style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
    if isinstance(button, TapButton):
        return discord.ui.Button(label=button.label, custom_id=button.custom_id, style=style)
    id = await custom_id(context.service.database, context.campaign or 0, button.target, context.author.id)
    return discord.ui.Button(label=button.label, custom_id=id, style=style)


def _select(menu: Select) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(label=o.label, value=o.value, description=o.description or None, default=o.ticked)
        for o in menu.options
    ]
    return discord.ui.Select(
        custom_id=menu.custom_id,
        placeholder=menu.placeholder,
        options=options,
        min_values=menu.least,
        max_values=menu.most,
    )
