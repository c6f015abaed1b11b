"""Every button. It holds all that it needs in its custom id, and the rules check who pressed it and when."""

import json
import re
from typing import Any

import discord

from bot.desk import Call, admitted, answering
from bot.forms import show_form
from bot.messages.pages import OrdersForm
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
        if not await admitted(interaction):
            return
        campaign, target = int(self.match["campaign"]), self._target()
        if isinstance(target, OrdersForm):
            await show_form(interaction, campaign, target.call)
            return
        async with answering(interaction, campaign) as desk:
            if isinstance(target, Page):
                await open_page(target, desk)
            elif isinstance(target, Command):
                await desk.acknowledge(await desk.submit(target))
            else:
                raise Refusal("That button is from an older Wardroom. `/todo` has fresh ones.")

    def _target(self) -> Tagged | None:
        try:
            return revive(Tagged, {**json.loads(self.match["fields"]), "kind": self.match["kind"]})
        except ValueError:
            return None
