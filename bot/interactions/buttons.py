"""Every button. Its custom id says what it stands for, and the rules check who pressed it and when."""

import re
from typing import Any

import discord

from bot.interactions.context import Interaction, deferred, passes_checks
from bot.interactions.modals import show_form
from bot.interactions.page_handlers import open_page
from bot.messages.button_targets import OrdersForm
from bot.messages.post import Page
from bot.services.component_ids import BUTTON_ID, target_in, target_of
from rules.core.draft import Command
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
        campaign, user = int(self.match["campaign"]), interaction.user.id
        # A form cannot follow a deferral.
        if isinstance(form := target_in(self.match), OrdersForm):
            await show_form(interaction, campaign, form.call)
            return
        async with deferred(interaction, campaign) as context:
            if campaign:  # 0 is for a page that needs none
                await context.load()
            target = await target_of(context.service.database, self.match, user)
            if isinstance(target, Page):
                await open_page(target, context)
            elif isinstance(target, Command):
                await context.acknowledge(await context.submit(target))
            else:
                raise Refusal(
                    "That button is from an older Wardroom. `/todo` has fresh ones, or give the command again."
                )
