"""`/campaign`."""

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.cogs.autocomplete import AnyBattle, AnyOfficer, AnyShip, CultureName, Day, ScenarioName, SideName, Zone, among
from bot.cogs.slash import slash
from bot.interactions.channel import new_channel
from bot.interactions.context import Interaction, deferred, download, show, submit
from bot.interactions.page_handlers import open_page
from bot.interactions.seasons import begin_season
from bot.messages.button_targets import Log
from bot.messages.guided_create import GuidedCreate
from bot.messages.pages.status import campaign_status, standings_page
from bot.messages.post import Post
from bot.messages.seasons import Chronicle, HallOfFame
from bot.services.export_files import export_file
from bot.services.workers import off_loop
from rules import engine
from rules.campaign.lifecycle import Create, require_manager
from rules.campaign.planning.create import CreateFromFile
from rules.campaign.players import Away, Join, LeaveSide
from rules.campaign.seasons.begin import BeginSeason
from rules.campaign.seasons.chronicle import PostChronicle
from rules.campaign.teams.ping_settings import LEVELS, SetPings
from rules.campaign.teams.raise_dispute import RaiseDispute
from rules.core.draft import Command
from rules.core.files import decoding
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule
from rules.core.ships import ship_named
from rules.officers.lookup import officer_named

PingLevel = app_commands.Transform[str, among(LEVELS)]

group = app_commands.Group(name="campaign", description="Start, join and follow a campaign")


@slash(
    group,
    "Start a campaign here, with you as umpire",
    name="Leave it out to set up by menus",
    scenario="Ready sides and fleets",
    file="A scenario of your own",
)
async def create(
    interaction: Interaction,
    name: str | None = None,
    scenario: ScenarioName | None = None,
    day: Day | None = None,
    time: str | None = None,
    timezone: Zone | None = None,
    file: discord.Attachment | None = None,
) -> None:
    async with deferred(interaction) as context:
        command: Command
        context.require_bot()
        require_manager(context.author, "Creating")
        channel, schedule = new_channel(interaction), Schedule().changed(day, time, timezone)
        if file and scenario:
            raise Refusal("A campaign begins with one scenario. Give `scenario` or `file`, and not both.")
        if file:
            text = await off_loop(decoding.decode, await download(file))
            command = CreateFromFile(text=text, name=name, schedule=schedule)
        elif name is not None:
            command = Create(name=name, scenario=scenario, day=day, time=time, timezone=timezone)
        else:
            await open_page(GuidedCreate(scenario=scenario, schedule=schedule), context)
            return
        await context.acknowledge(await context.create(channel, command))


@slash(group, "Take a side, or found a new one", culture="For a new side: its titles and names")
async def join(interaction: Interaction, side: SideName, culture: CultureName | None = None) -> None:
    await submit(interaction, Join(side=side, culture=culture))


@slash(group, "Give up your side")
async def leave(interaction: Interaction) -> None:
    await submit(interaction, LeaveSide())


@slash(group, "Have nothing wait for you for a while", days="How many days; 0 to come back")
async def away(interaction: Interaction, days: int) -> None:
    await submit(interaction, Away(days=days))


@slash(
    group,
    "How much you are pinged, and quiet hours",
    level="all, due (only what is due) or never",
    quiet="Such as 22:00-07:00, or off",
)
async def pings(
    interaction: Interaction, level: PingLevel | None = None, quiet: str | None = None, timezone: Zone | None = None
) -> None:
    await submit(interaction, SetPings(level=level, quiet=quiet, timezone=timezone))


@slash(group, "Ask the umpires for a ruling", reason="What is wrong; the channel reads it")
async def dispute(interaction: Interaction, reason: str, battle: AnyBattle | None = None) -> None:
    await submit(interaction, RaiseDispute(reason=reason, battle=battle))


@slash(group, "The week, the sides and the options")
async def status(interaction: Interaction) -> None:
    await show(interaction, lambda view: campaign_status(view, utcnow()))


@slash(group, "Who is winning")
async def standings(interaction: Interaction) -> None:
    await show(interaction, standings_page)


@slash(group, "What has happened", ship="Only what names this ship", officer="Only what names this officer")
async def log(interaction: Interaction, ship: AnyShip | None = None, officer: AnyOfficer | None = None) -> None:
    async with deferred(interaction) as context:
        view = await context.view()
        aboard = ship_named(view, ship).id if ship else None
        about = f"officer:{officer_named(view, officer, aboard).id}" if officer else f"ship:{aboard}" if ship else None
        await open_page(Log(about=about), context)


@slash(group, "The whole story, as a page to keep", public="Post it here, with no secrets in it")
async def chronicle(interaction: Interaction, public: bool = False) -> None:
    async with deferred(interaction) as context:
        if public:
            await context.acknowledge(await context.submit(PostChronicle()))
        else:
            await open_page(Chronicle(), context)


@slash(group, "Past seasons' winners and chronicles")
async def fame(interaction: Interaction) -> None:
    async with deferred(interaction) as context:
        await open_page(HallOfFame(), context)


@slash(
    group,
    "Begin the next season, with the survivors",
    name="Its name",
    scenario="Another map and fleets",
    file="Your own season's scenario",
)
async def next_(
    interaction: Interaction,
    name: str | None = None,
    scenario: ScenarioName | None = None,
    file: discord.Attachment | None = None,
) -> None:
    async with deferred(interaction) as context:
        text = await off_loop(decoding.decode, await download(file)) if file else None
        await begin_season(context, BeginSeason(name=name, scenario=scenario, text=text))


@slash(group, "Your view of the campaign and its dice, as a file")
async def export(interaction: Interaction) -> None:
    async with deferred(interaction) as context:
        loaded = await context.load()
        file = await export_file(context.service.database, loaded, engine.view(loaded.campaign, context.author.id))
        await context.send([Post("All that you may know, with every roll. `wardroom verify` checks the dice.")], [file])
