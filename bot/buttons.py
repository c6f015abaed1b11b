"""Every button. It holds all that it needs in its custom id, and the rules check who pressed it and when."""

import json
import re
from typing import Any

import discord

from bot.desk import Call, answering
from bot.messages.post import BUTTON_ID, Page
from bot.reading import open_page
from rules.core.draft import Command
from rules.core.model import Tagged, revive
from rules.core.refusal import Refusal


class Press(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=BUTTON_ID):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self.match = match

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> "Press":
        return cls(match)

    async def callback(self, interaction: Call) -> None:  # type: ignore[override]
        async with answering(interaction, int(self.match["campaign"])) as desk:
            if (await desk.load()).home.guild != interaction.guild_id:
                raise Refusal("That button belongs to a campaign on another server.")
            try:
                target = revive(Tagged, {**json.loads(self.match["fields"]), "kind": self.match["kind"]})
            except ValueError:
                raise Refusal("That button is from an older Wardroom. `/todo` has fresh ones.") from None
            if isinstance(target, Page):
                await open_page(target, desk)
            elif isinstance(target, Command):
                await desk.acknowledge(await desk.submit(target))
