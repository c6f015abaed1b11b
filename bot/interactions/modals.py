"""The form for orders. It is routed by its custom id, so one opened before a restart can be sent after it."""

import re
from typing import Any

import discord

from bot.interactions.context import Context, Interaction, deferred
from bot.messages.orders import given_back
from bot.messages.phases import phase_name
from bot.messages.presenter import presenter_in
from bot.services.workers import off_loop
from rules.battle.battle import battle_meant
from rules.battle.orders.calls import battle_of_call, open_call
from rules.campaign.battles.order_commands import GiveOrders, form_for
from rules.core.english import shortened
from rules.core.refusal import Refusal

FIELD = "orders"
LONGEST_TITLE = 45
LONGEST_FIELD = 4000
_FORM_ID = r"orders:([0-9]+):([0-9]+):([01])"


async def show_form(
    interaction: Interaction,
    campaign: int | None = None,
    call: int | None = None,
    battle: str | None = None,
    ready: bool = True,
) -> None:
    """A form cannot follow a deferral, so this answers at once and takes no campaign's lock."""
    context = Context(interaction, campaign)
    try:
        view = await context.view()
        meant = battle_meant(view, battle_of_call(view, call, await context.battle(battle)), view.side)
        if view.side not in meant.sides and not view.is_umpire:
            raise Refusal(f"You are on no side that is in {meant.name}.")
        current = open_call(view, meant, call)
        lines = await off_loop(form_for, view, current)
    except Exception:
        async with deferred(interaction, campaign):  # which tells the caller
            raise
        return
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=FIELD,
        style=discord.TextStyle.paragraph,
        # Ships whose lines do not fit keep the orders that they have.
        default=lines if len(lines) <= LONGEST_FIELD else lines[:LONGEST_FIELD].rpartition("\n")[0],
        max_length=LONGEST_FIELD,
    )
    form = discord.ui.Modal(
        title=shortened(f"Turn {current.turn}: {meant.name}", LONGEST_TITLE),
        custom_id=f"orders:{context.campaign}:{current.id}:{int(ready)}",
    )
    hint = presenter_in(view, meant).order_hint
    form.add_item(
        discord.ui.Label(
            text=f"Orders for {phase_name(current.asks, current.squadron)}", description=hint, component=field
        )
    )
    form.stop()  # so that discord.py keeps nothing for it in memory
    await interaction.response.send_modal(form)


async def take_form(interaction: Interaction) -> None:
    data: Any = interaction.data
    if not (form := re.fullmatch(_FORM_ID, data["custom_id"])):
        return
    text = data["components"][0]["component"]["value"]
    async with deferred(interaction, int(form[1])) as context:
        context.on_failure = given_back(text)
        done = await context.submit(GiveOrders(text=text, call=int(form[2]), ready=form[3] == "1", keep_refused=True))
        await context.acknowledge(done)
