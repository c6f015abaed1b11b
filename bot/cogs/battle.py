"""`/battle`."""

from discord import app_commands

from bot.cogs.completion import BattleKind, BattleName, Forces, SideName
from bot.cogs.slash import slash
from bot.desk import Call, show, submit
from bot.messages.status import battle_status
from rules.battle.battle import battle_meant
from rules.campaign.closing import Withdraw
from rules.campaign.opening import Challenge
from rules.campaign.table import NextTurn

group = app_commands.Group(name="battle", description="Fight a battle")


@slash(group, "The ships, their actions and what is in effect")
async def status(interaction: Call, battle: BattleName | None = None) -> None:
    await show(interaction, lambda view: battle_status(view, battle_meant(view, battle, view.side)))


@slash(group, "End the turn of a table battle")
async def next_(interaction: Call, battle: BattleName | None = None, dice: str | None = None) -> None:
    await submit(interaction, NextTurn(battle=battle, dice=dice))


@slash(
    group,
    "Offer battle to another side",
    side="Whom you challenge",
    ships="Ships of either side, with commas; unset, all",
    kind="How it is fought",
)
async def challenge(
    interaction: Call, side: SideName, ships: Forces | None = None, kind: BattleKind | None = None
) -> None:
    await submit(interaction, Challenge(side=side, ships=ships, battle_kind=kind))


@slash(group, "Concede the battle, or offer a draw", draw="Only offer a draw", side="For umpires: which side")
async def withdraw(
    interaction: Call, draw: bool = False, battle: BattleName | None = None, side: SideName | None = None
) -> None:
    await submit(interaction, Withdraw(battle=battle, draw=draw, side=side))
