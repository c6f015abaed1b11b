"""`/battle`."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.cogs.autocomplete import (
    AnyBattle,
    AnyShip,
    BattleKind,
    BattleName,
    FireTarget,
    Forces,
    ObjectiveName,
    OtherShip,
    OwnShip,
    SideName,
)
from bot.cogs.slash import slash
from bot.interactions.context import Interaction, deferred, show, submit, submit_file
from bot.interactions.modals import show_form
from bot.interactions.page_handlers import open_page
from bot.messages.button_targets import BattleReport
from bot.messages.orders import map_page
from bot.messages.pages.battle_status import battle_status
from bot.messages.post import Post
from bot.messages.presenter import presenter_of
from rules.battle.battle import Battle, battle_meant, battle_to_recall
from rules.campaign.battles.delegate import Delegate
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove, Ready
from rules.campaign.battles.start import Challenge
from rules.campaign.battles.tabletop import NextTurn
from rules.core.ships import ship_named
from rules.core.state import View

group = app_commands.Group(name="battle", description="Fight a battle")


async def _show(interaction: Interaction, typed: str | None, page: Callable[[View, Battle], list[Post]]) -> None:
    async with deferred(interaction) as context:
        view = await context.view()
        meant = battle_meant(view, await context.battle(typed), view.side)
        await context.show(lambda: page(view, meant))


@slash(
    group,
    "Give your ships their orders; with no text, in a form",
    text="Such as Hood: P2+2; fire at Kethra | Ajax: hold",
    file="Or a text file, with a line for each ship",
    ready="False to keep the turn waiting for you",
)
async def orders(
    interaction: Interaction,
    text: str | None = None,
    file: discord.Attachment | None = None,
    ready: bool = True,
    battle: BattleName | None = None,
) -> None:
    def command(from_file: str) -> GiveOrders:
        sheet = "\n".join(filter(None, (from_file, (text or "").replace("\\n", "\n"))))
        return GiveOrders(text=sheet, ready=ready, battle=battle, keep_refused=True)

    if file:
        await submit_file(interaction, file, command)
    elif text:
        await submit(interaction, command(""))
    else:
        await show_form(interaction, battle=battle, ready=ready)


@slash(group, "Change one ship's move", order="Such as P2+4, -2 or hold; on hexes, F2 P1 F1")
async def move(interaction: Interaction, ship: OwnShip, order: str) -> None:
    await submit(interaction, OrderMove(ship=ship, order=order))


@slash(
    group,
    "Change one ship's fire",
    target="An enemy; or at will, or hold",
    weapons="Such as A1 B1; unset, all that bear",
)
async def fire(interaction: Interaction, ship: OwnShip, target: FireTarget, weapons: str | None = None) -> None:
    await submit(interaction, OrderFire(ship=ship, target=target, weapons=weapons))


@slash(group, "Let the turn go ahead with your orders as they are", side="For umpires: which side")
async def ready(interaction: Interaction, battle: BattleName | None = None, side: SideName | None = None) -> None:
    await submit(interaction, Ready(battle=battle, side=side))


@slash(group, "The ships, their actions and what is in effect")
async def status(interaction: Interaction, battle: BattleName | None = None) -> None:
    await _show(interaction, battle, lambda view, meant: battle_status(view, meant, utcnow()))


@slash(group, "The map, with the courses that you have plotted")
async def map_(interaction: Interaction, battle: BattleName | None = None) -> None:
    await _show(interaction, battle, map_page)


@slash(group, "The exact chances of an attack as ships now stand", ship="The ship that fires", target="Its target")
async def odds(interaction: Interaction, ship: AnyShip, target: OtherShip) -> None:
    def page(view: View) -> list[Post]:
        firer = ship_named(view, ship)
        return presenter_of(firer).odds_page(view, firer, ship_named(view, target))

    await show(interaction, page)


@slash(group, "The whole battle, as an animation and an account", battle="Unset, yours or the latest")
async def report(interaction: Interaction, battle: AnyBattle | None = None) -> None:
    async with deferred(interaction) as context:
        meant = battle_to_recall(await context.view(), await context.battle(battle))
        await open_page(BattleReport(battle=meant.id), context)


@slash(group, "End a table battle's turn, or its phase")
async def next_(interaction: Interaction, battle: BattleName | None = None, dice: str | None = None) -> None:
    await submit(interaction, NextTurn(battle=battle, dice=dice))


@slash(
    group,
    "Offer battle to another side",
    side="Whom you challenge",
    ships="Ships of either side, with commas; unset, all",
    kind="Unset, refereed by the bot",
    objective="What it is fought for; you attack",
)
async def challenge(
    interaction: Interaction,
    side: SideName,
    ships: Forces | None = None,
    kind: BattleKind | None = None,
    objective: ObjectiveName | None = None,
) -> None:
    await submit(interaction, Challenge(side=side, ships=ships, battle_kind=kind, objective=objective))


@slash(group, "If all agree, the captains fight a skirmish out at once")
async def delegate(interaction: Interaction, battle: BattleName | None = None) -> None:
    await submit(interaction, Delegate(battle=battle))


@slash(group, "Concede the battle, or offer a draw", draw="Only offer a draw", side="For umpires: which side")
async def withdraw(
    interaction: Interaction, draw: bool = False, battle: BattleName | None = None, side: SideName | None = None
) -> None:
    await submit(interaction, Withdraw(battle=battle, draw=draw, side=side))
