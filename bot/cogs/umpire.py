"""`/umpire`. It has no default permissions, which would hide it from an appointed umpire: the rules check."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.autocomplete import (
    AnyOfficer,
    AnyShip,
    BattleKind,
    BattleName,
    Correctable,
    CorrectableField,
    Day,
    FieldName,
    Forces,
    ObjectiveName,
    OptionName,
    OptionValue,
    RankName,
    SeasonGame,
    SetupName,
    SideName,
    SystemName,
    Zone,
)
from bot.cogs.slash import slash
from bot.interactions.audit import entry_meant
from bot.interactions.channel import new_channel
from bot.interactions.context import Interaction, deferred, download, member, show, submit, submit_file
from bot.interactions.page_handlers import open_page
from bot.messages.button_targets import Audit
from bot.messages.markdown import plain
from bot.messages.pages.status import option_page, sealed_page
from bot.messages.post import Post
from bot.services.earlier_seasons import earlier_seasons, ended_here, full_export
from bot.services.export_files import LARGEST_EXPORT, open_export
from rules.campaign import players
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.chat import Announce
from rules.campaign.files.export import restore
from rules.campaign.files.export_limits import Totals
from rules.campaign.files.load import Load
from rules.campaign.fleet.point_awards import AwardOfficer, AwardShip
from rules.campaign.lifecycle import Close, ExportAll, ImportCampaign, require_manager
from rules.campaign.starmap.setup.homes import GenerateMap, PlaceOnMap
from rules.campaign.umpire import clock
from rules.campaign.umpire import commands as umpire_commands
from rules.campaign.umpire.corrections import Correct
from rules.campaign.umpire.undo import Undo
from rules.core.draft import Command
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.state import View

group = app_commands.Group(name="umpire", description="Run the campaign")
battles = app_commands.Group(name="battle", description="Start and end battles", parent=group)
turn = app_commands.Group(name="turn", description="The weekly turn", parent=group)
player = app_commands.Group(name="player", description="Who plays", parent=group)
star_map = app_commands.Group(name="map", description="The star map", parent=group)
officers = app_commands.Group(name="officer", description="Make, reward and break officers", parent=group)


@slash(
    battles,
    "Open a battle",
    name="Its name",
    kind="Unset, refereed if its ships can be",
    ships="Ships or sides, with commas; unset, all that are free",
    scenario="Its table, and any fleets that it brings",
    objective="What it is fought for; the side of the first ship attacks",
)
async def start(
    interaction: Interaction,
    name: str | None = None,
    kind: BattleKind | None = None,
    ships: Forces | None = None,
    scenario: SetupName | None = None,
    objective: ObjectiveName | None = None,
) -> None:
    await submit(
        interaction, StartBattle(name=name, battle_kind=kind, ships=ships, scenario=scenario, objective=objective)
    )


@slash(battles, "Put a ship on the table, before the first turn")
async def place(interaction: Interaction, ship: AnyShip, x: float, y: float, course: int, velocity: int) -> None:
    await submit(interaction, Place(ship=ship, x=x, y=y, course=course, velocity=velocity))


@slash(battles, "Go on now, with defaults for all that is owed")
async def resolve(interaction: Interaction, battle: BattleName | None = None, reason: str | None = None) -> None:
    await submit(interaction, Resolve(battle=battle, reason=reason))


@slash(battles, "Close a battle", winner="Unset, it is a draw")
async def end(
    interaction: Interaction,
    winner: SideName | None = None,
    battle: BattleName | None = None,
    reason: str | None = None,
) -> None:
    await submit(interaction, EndBattle(winner=winner, battle=battle, reason=reason))


@slash(turn, "Turn the week now")
async def advance(interaction: Interaction, reason: str | None = None) -> None:
    await submit(interaction, clock.Advance(reason=reason))


@slash(turn, "Hold every deadline")
async def pause(interaction: Interaction, reason: str | None = None) -> None:
    await submit(interaction, clock.Pause(reason=reason))


@slash(turn, "Let deadlines run again")
async def resume(interaction: Interaction) -> None:
    await submit(interaction, clock.Resume())


@slash(turn, "Put off the week's end", hours="By how many hours", battle="Put off this battle's deadline instead")
async def extend(
    interaction: Interaction, hours: int, battle: BattleName | None = None, reason: str | None = None
) -> None:
    await submit(interaction, clock.Extend(hours=hours, battle=battle, reason=reason))


@slash(turn, "Set when the week turns")
async def schedule(interaction: Interaction, day: Day, time: str, timezone: Zone) -> None:
    await submit(interaction, clock.Reschedule(day=day, time=time, timezone=timezone))


async def _submit_for_person(interaction: Interaction, user: discord.User, command: Command) -> None:
    async with deferred(interaction) as context:
        if user.bot:
            raise Refusal(
                f"{member(user).name} is a bot, and can give no commands. Name a person. "
                "The computer already plays any side that has no player."
            )
        await context.acknowledge(await context.submit(command))


@slash(player, "Seat a member on a side")
async def add(interaction: Interaction, user: discord.User, side: SideName) -> None:
    await _submit_for_person(interaction, user, players.AddPlayer(member=member(user), side=side))


@slash(player, "Take a player off their side")
async def remove(interaction: Interaction, user: discord.User, reason: str | None = None) -> None:
    await submit(interaction, players.RemovePlayer(member=member(user), reason=reason))


@slash(player, "Hand a player's seat and ships to someone else", by="Who takes over")
async def replace(interaction: Interaction, user: discord.User, by: discord.User, reason: str | None = None) -> None:
    await _submit_for_person(interaction, by, players.ReplacePlayer(member=member(user), by=member(by), reason=reason))


@slash(player, "Make a member an umpire", dismiss="Take the post away instead")
async def appoint(interaction: Interaction, user: discord.User, dismiss: bool = False) -> None:
    command = players.Appoint(member=member(user), dismiss=dismiss)
    await (submit(interaction, command) if dismiss else _submit_for_person(interaction, user, command))


@slash(
    officers,
    "Add an officer to a side's reserve",
    name="Unset, one from the side's culture",
    field="Unset, it is rolled",
    rank="Unset, the lowest",
    points="Points to start with",
)
async def create(
    interaction: Interaction,
    side: SideName,
    name: str | None = None,
    field: FieldName | None = None,
    rank: RankName | None = None,
    points: int = 0,
) -> None:
    await submit(
        interaction, umpire_commands.CreateOfficer(side=side, name=name, field=field, rank=rank, points=points)
    )


@slash(officers, "Reward one officer for a deed", points="3 at most in one battle")
async def award_(interaction: Interaction, officer: AnyOfficer, points: int, reason: str | None = None) -> None:
    await submit(interaction, AwardOfficer(officer=officer, points=points, reason=reason))


@slash(officers, "Take one rank from an officer")
async def demote(interaction: Interaction, officer: AnyOfficer, reason: str | None = None) -> None:
    await submit(interaction, umpire_commands.Demote(officer=officer, reason=reason))


@slash(officers, "Send a prisoner home")
async def free(interaction: Interaction, officer: AnyOfficer, reason: str | None = None) -> None:
    await submit(interaction, umpire_commands.Free(officer=officer, reason=reason))


@slash(
    star_map,
    "Begin a season on a new, fair map",
    sides="2 to 6; unset, as many as there are",
    weeks="Its length; unset, 12",
    target="Victory points that end it early",
    seed="The same seed gives the same map",
    game="Unset, that of most ships",
)
async def generate(
    interaction: Interaction,
    sides: int | None = None,
    weeks: int | None = None,
    target: int | None = None,
    seed: int | None = None,
    game: SeasonGame | None = None,
) -> None:
    await submit(interaction, GenerateMap(sides=sides, weeks=weeks, target=target, seed=seed, game=game))


@slash(star_map, "Put a ship in a system", system="Where")
async def place_(interaction: Interaction, ship: AnyShip, system: SystemName, reason: str | None = None) -> None:
    await submit(interaction, PlaceOnMap(ship=ship, system=system, reason=reason))


@slash(group, "Give victory points to a ship's side and pool", points="How many")
async def award(interaction: Interaction, ship: AnyShip, points: int, reason: str | None = None) -> None:
    await submit(interaction, AwardShip(ship=ship, points=points, reason=reason))


@slash(
    group,
    "Correct a value; it triggers nothing",
    target="A ship, officer or side",
    field="Such as points, rank, damage or owner",
    value="The right value",
)
async def set_(
    interaction: Interaction, target: Correctable, field: CorrectableField, value: str, reason: str | None = None
) -> None:
    await submit(interaction, Correct(target=target, field=field, value=value, reason=reason))


@slash(group, "See or change an option", name="The option", value="Its new value; unset, it is only shown")
async def option(interaction: Interaction, name: OptionName, value: OptionValue | None = None) -> None:
    if value is None:
        await show(interaction, lambda view: option_page(view, name))
    else:
        await submit(interaction, umpire_commands.SetOption(name=name, value=value))


@slash(group, "Load a scenario, map, missions, events, designs or tables", file="TOML, JSON or a plain list")
async def load(interaction: Interaction, file: discord.Attachment) -> None:
    await submit_file(interaction, file, lambda text: Load(text=text))


@slash(group, "Take back an entry and what followed it", entry="Its number in the audit; unset, the latest")
async def undo(interaction: Interaction, entry: int | None = None, reason: str | None = None) -> None:
    async with deferred(interaction) as context:
        number = None if entry is None else await entry_meant(context, entry)
        await context.acknowledge(await context.submit(Undo(entry=number, reason=reason)))


@slash(group, "The journal: who did what, and for whom")
async def audit(interaction: Interaction) -> None:
    async with deferred(interaction) as context:
        await open_page(Audit(), context)


@slash(group, "See what a side keeps sealed; everyone is told")
async def peek(interaction: Interaction, side: SideName, reason: str | None = None) -> None:
    async with deferred(interaction) as context:
        campaign = (await context.submit(umpire_commands.Peek(side=side, reason=reason))).loaded.campaign
        await context.show(lambda: sealed_page(View(campaign, context.author.id, campaign.side_named(side).id)))


@slash(group, "Post to the channel as umpire", text="What to say")
async def announce(interaction: Interaction, text: str) -> None:
    await submit(interaction, Announce(text=text))


@slash(group, "The whole campaign as a file; everyone is told")
async def export(interaction: Interaction) -> None:
    async with deferred(interaction) as context:
        file, left_out = await full_export(context.service.database, (await context.submit(ExportAll())).loaded)
        text = "The whole campaign. `/umpire import` opens it in another channel or server."
        if left_out:
            names = plain(listed(left_out, most=6))
            text += f" It has room only for the results of {names}: save their chronicles from `/campaign fame`."
        await context.send([Post(text)], [file])


@slash(group, "Open a full export in this channel", file="From /umpire export")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    async with deferred(interaction) as context:
        require_manager(context.author, "Importing")
        home, raw = new_channel(interaction), await download(file, LARGEST_EXPORT)
        exported = await asyncio.to_thread(open_export, raw, totals := Totals())
        brought = await asyncio.to_thread(restore, exported)
        ended = ended_here(context.service.database, home.channel)
        here = [season async for _, season in ended] if exported.earlier else []
        earlier = await asyncio.to_thread(earlier_seasons, exported, totals, here)
        await context.acknowledge(await context.create(home, ImportCampaign(as_of=exported.made), brought, earlier))


@slash(group, "End the campaign", erase="To erase it for good as well, type its name")
async def close(interaction: Interaction, erase: str | None = None, reason: str | None = None) -> None:
    await submit(interaction, Close(erase=erase, reason=reason))
