"""`/campaign create` by menus. Nothing is stored until the name is given."""

from dataclasses import replace

from discord.utils import utcnow

from bot.console.layout import Layout
from bot.console.navigation import Meaning, Navigation, Navigator
from bot.console.setup.answers import MAP_SEEDS, Answers
from bot.console.setup.plan import PLAN_TOPIC
from bot.console.setup.questions import first_screen
from bot.console.standalone import Standalone
from bot.interactions.channel import new_channel
from bot.interactions.context import Context
from bot.interactions.page_handlers import open_page
from bot.messages.guided_create import GuidedCreate
from bot.messages.markdown import bold
from bot.services.workers import off_loop
from bot.store.campaigns import Loaded
from rules import engine
from rules.campaign.files.scenarios import built_in
from rules.campaign.planning.built_in import settings
from rules.campaign.planning.create import CreateByMenus
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES
from rules.campaign.starmap.setup.seeded_choices import SeededChoices
from rules.campaign.umpire.clock import Reschedule
from rules.core.names import fold, keyword, tidy
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule


def _navigation(context: Context, state: str) -> Navigation:
    answers, now = Answers.read(state), utcnow()
    return Navigation(lambda: first_screen(answers, now), GUIDED_CREATE.owner(state))


async def _running_here(context: Context) -> Loaded | None:
    present = await context.service.at(context.interaction.channel_id)
    return present if present and not present.campaign.info.closed else None


async def _create(context: Context, command: CreateByMenus) -> Loaded:
    """A second tap finds the campaign that the first one made."""
    if present := await _running_here(context):
        info = present.campaign.info
        if info.is_umpire(context.author.id) and fold(info.name) == fold(tidy(command.name)):
            return present
    return (await context.create(new_channel(context.interaction), command)).loaded


async def _carry_out(context: Context, state: str, meaning: Meaning) -> Layout:
    command = meaning.command
    if isinstance(command, Reschedule):
        schedule = await off_loop(Schedule().changed, command.day, command.time, command.timezone)
        changed = replace(Answers.read(state), schedule=schedule)
        return await GUIDED_CREATE.layout(context, changed.state, Meaning(meaning.address))
    assert isinstance(command, CreateByMenus)
    loaded = await _create(context, command)
    context.campaign = loaded.id
    view = engine.view(loaded.campaign, context.author.id)

    def next_screen() -> Layout:
        navigator = Navigator(view, utcnow(), loaded.id)
        if command.scenario is None:
            return navigator.layout(navigator.topic(PLAN_TOPIC))
        notice = f"✓ {bold(view.info.name)} begins, with you as umpire. Its invitation is in the channel."
        return navigator.layout(Meaning("", notice=notice))

    return await off_loop(next_screen)


GUIDED_CREATE = Standalone("create", _navigation, _carry_out)


@open_page.register
async def _(page: GuidedCreate, context: Context) -> None:
    if present := await _running_here(context):
        name = present.campaign.info.name
        raise Refusal(f"{name} already lives in this channel. Use another, or `/umpire close` it first.")
    offered = {setting.key: setting for setting in await off_loop(settings)}
    key = keyword(page.scenario, built_in(), "scenario") if page.scenario else next(iter(offered))
    if key not in offered:
        raise Refusal(f"{key} has no fleets, so the menus do not offer it. Give a `name` too.")
    seed = SeededChoices(context.interaction.id).pick(range(MAP_SEEDS))
    sides = max(FEWEST_HOMES, len(offered[key].fleets))
    await GUIDED_CREATE.open(context, Answers(offered[key], sides, seed, page.schedule).state)
