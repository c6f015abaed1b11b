"""Every button. It holds all that it needs in its custom id, and the rules check who pressed it and when."""

import json
import re
from typing import Any

import discord

from bot.interactions.context import Interaction, deferred, passes_checks
from bot.interactions.modals import show_form
from bot.interactions.page_handlers import open_page
from bot.messages.button_targets import OrdersForm
from bot.messages.post import BUTTON_ID, Page
from rules.core.draft import Command
from rules.core.model import Tagged, load_tagged
from rules.core.refusal import Refusal


class ActionButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=BUTTON_ID):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self.match = match

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /
    ) -> "ActionButton":
        return cls(match)

    async def callback(self, interaction: Interaction) -> None:  # type: ignore[override]
        if not await passes_checks(interaction):
            return
        campaign, target = int(self.match["campaign"]), self._target()
        if isinstance(target, OrdersForm):
            await show_form(interaction, campaign, target.call)
            return
        async with deferred(interaction, campaign) as context:
            if isinstance(target, Page):
                await open_page(target, context)
            elif isinstance(target, Command):
                await context.acknowledge(await context.submit(target))
            else:
                raise Refusal("That button is from an older Wardroom. `/todo` has fresh ones.")

    def _target(self) -> Tagged | None:
        try:
            return load_tagged(Tagged, {**json.loads(self.match["fields"]), "kind": self.match["kind"]})
        except ValueError:
            return None
