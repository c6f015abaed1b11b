"""The form in which a choice's words are typed."""

from typing import Any

import discord
from discord.utils import utcnow

from bot.console.layout import custom_id
from bot.console.navigation import Navigation, Navigator, Tap
from bot.console.standalone import standalone_of
from bot.interactions.context import Context, Interaction
from bot.interactions.modals import FIELD, LONGEST_TITLE
from bot.services.workers import off_loop
from rules.core.english import shortened
from rules.core.refusal import Refusal

LONGEST_LINE = 100


async def _navigation(interaction: Interaction, owner: str) -> Navigation:
    if owner.isdigit():
        return Navigator(await Context(interaction, int(owner)).view(), utcnow(), owner)
    standalone, state = standalone_of(owner)
    return await off_loop(standalone.navigation, Context(interaction), state)


async def show_prompt(interaction: Interaction, owner: str, tap: Tap) -> bool:
    """False if the choice has gone. A form cannot follow a deferral, so this answers at once."""
    try:
        navigation = await _navigation(interaction, owner)
    except Refusal:
        return False
    prompt = await off_loop(navigation.prompt, tap)
    if prompt is None:
        return False
    style = discord.TextStyle.paragraph if prompt.longest > LONGEST_LINE else discord.TextStyle.short
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=FIELD, style=style, default=prompt.default or None, max_length=prompt.longest
    )
    id = custom_id(owner, tap.address, tap.row, tap.key)
    form = discord.ui.Modal(title=shortened(prompt.label, LONGEST_TITLE), custom_id=id)
    form.add_item(discord.ui.Label(text=shortened(prompt.question, LONGEST_TITLE), component=field))
    form.stop()  # so that discord.py keeps nothing for it in memory
    await interaction.response.send_modal(form)
    return True
