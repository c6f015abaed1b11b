"""`/ship`."""

import discord
from discord import app_commands

from bot.cogs.autocomplete import (
    AnyShip,
    Crew,
    DesignName,
    Firer,
    OwnShip,
    OwnShipOrAll,
    SideName,
    WeeklyOrder,
)
from bot.cogs.slash import anywhere, slash
from bot.interactions.context import Interaction, deferred, member, show, submit, submit_file
from bot.interactions.design_page import OpenWorkshop, design_page
from bot.interactions.page_handlers import open_page
from bot.messages.pages.ships import ship_list, ship_page
from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.fleet.designs import ImportDesigns
from rules.campaign.fleet.hidden_designs import design_to_read
from rules.campaign.fleet.ships import Commission, OrderShip, RenameShip, Scrap
from rules.campaign.teams.give_ships import GiveShips
from rules.core.ships import ship_named

group = app_commands.Group(name="ship", description="Build, order and inspect ships")


@slash(group, "Add a ship to your fleet", name="Its name", crew="Posts to fill first: captain, science, navigator")
async def commission(
    interaction: Interaction, design: DesignName, name: str, side: SideName | None = None, crew: Crew | None = None
) -> None:
    await submit(interaction, Commission(design=design, name=name, side=side, crew=crew))


@slash(group, "Break up a ship; one that has not fought is refunded")
async def scrap(interaction: Interaction, ship: OwnShip) -> None:
    await submit(interaction, Scrap(ship=ship))


@slash(group, "Bring in designs", file="Wardroom TOML, or Ship Builder JSON")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    await submit_file(interaction, file, lambda text: ImportDesigns(text=text))


@slash(group, "Every ship, side by side", side="Only this side's")
async def list_(interaction: Interaction, side: SideName | None = None) -> None:
    await show(interaction, lambda view: ship_list(view, view.side_named(side) if side else None))


@slash(group, "A ship's sheet")
async def show_(interaction: Interaction, ship: AnyShip) -> None:
    await show(interaction, lambda view: ship_page(view, ship_named(view, ship)))


@anywhere
@slash(group, "A design's mass, points and systems")
async def design(interaction: Interaction, design: DesignName) -> None:
    async with deferred(interaction) as context:
        view = await context.any_view()
        await context.show(lambda: design_page(design_to_read(view, design)))


@slash(group, "Design a ship", design="One to start from")
async def build(interaction: Interaction, design: DesignName | None = None) -> None:
    async with deferred(interaction) as context:
        await open_page(OpenWorkshop(design=design or ""), context)


@slash(group, "Give a ship a new name", name="The new name")
async def rename(interaction: Interaction, ship: OwnShip, name: str) -> None:
    await submit(interaction, RenameShip(ship=ship, name=name))


@slash(group, "Hand a ship to a teammate", ship="A ship, several with commas, or all", player="Your teammate")
async def give(interaction: Interaction, ship: OwnShipOrAll, player: discord.User) -> None:
    await submit(interaction, GiveShips(ships=ship, to=member(player)))


@slash(group, "What a ship does this week", ship="A ship, or all", order="train, repair or ready")
async def order(interaction: Interaction, ship: OwnShipOrAll, order: WeeklyOrder) -> None:
    await submit(interaction, OrderShip(ship=ship, order=order))


@slash(
    group,
    "Report one attack's damage from the table",
    ship="The ship that was hit",
    points="Damage points, after screens",
    by="Who fired, or nobody",
    pierce="How many of the points pass a layer of armour",
    hull="How many others pass every layer",
    piercing="One piercing hit, such as a K-gun's",
)
async def damage(
    interaction: Interaction,
    ship: AnyShip,
    points: int,
    by: Firer | None = None,
    dice: str | None = None,
    pierce: int = 0,
    hull: int = 0,
    piercing: bool = False,
) -> None:
    report = ReportDamage(ship=ship, points=points, by=by, dice=dice, pierce=pierce, hull=hull, piercing=piercing)
    await submit(interaction, report)
