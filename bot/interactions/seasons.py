"""The chronicle, the hall of fame and the next season, by command or by button."""

from bot.chronicle.attachment import chronicle_file
from bot.interactions.context import Context
from bot.interactions.page_handlers import open_page
from bot.interactions.rate_limits import require_room
from bot.messages.post import Post
from bot.messages.seasons import HALL_OF_FAME, POST_CHRONICLE, Chronicle, HallOfFame, NextSeason, hall_of_fame
from bot.services.workers import off_loop
from bot.store import campaigns
from bot.store import channels as store_channels
from rules import engine
from rules.campaign.seasons.begin import BeginSeason
from rules.campaign.seasons.fame import PastSeason, past_season
from rules.core.refusal import Refusal

SEASONS_A_PAGE = 3


async def begin_season(context: Context, command: BeginSeason) -> None:
    ended, service = await context.load(), context.service
    require_room(await store_channels.open_elsewhere(service.database, ended.home.guild, ended.home.channel))
    done = await service.begin_season(ended.id, command, context.author, context.interaction.id)
    context.carried_out = True
    await context.acknowledge(done)


@open_page.register
async def _(page: NextSeason, context: Context) -> None:
    await begin_season(context, BeginSeason())


@open_page.register
async def _(page: HallOfFame, context: Context) -> None:
    service, loaded = context.service, await context.load()
    ids = await campaigns.ended_in(service.database, loaded.home.channel)
    end = page.skip + SEASONS_A_PAGE

    async def season(id: int) -> PastSeason:
        return await off_loop(past_season, (await service.load(id, in_play=False)).campaign)

    seasons: list[tuple[int | None, PastSeason]] = [(id, await season(id)) for id in ids[page.skip : end]]
    more = bool(ids[end:])
    if not more:
        here = [*(each for _, each in seasons), *[await season(id) for id in ids[: page.skip]]]
        moved = [(None, each) for each in reversed(loaded.campaign.all(PastSeason)) if each not in here]
        seasons += moved[max(0, page.skip - len(ids)) : end - len(ids)]
        more = bool(moved[end - len(ids) :])
    await context.show(lambda: hall_of_fame(seasons, HallOfFame(skip=end) if more else None))


@open_page.register
async def _(page: Chronicle, context: Context) -> None:
    loaded, database = await context.load(), context.service.database
    if page.season:
        if page.season not in await campaigns.ended_in(database, loaded.home.channel):
            raise Refusal("That season is no longer in this channel's hall of fame.")
        loaded = await context.service.load(page.season, in_play=False)
    view = engine.view(loaded.campaign, context.author.id)
    file = await chronicle_file(database, loaded, view)
    warning = " It holds your side's secrets, so mind who sees it." if view.side and not view.info.closed else ""
    buttons = (POST_CHRONICLE, HALL_OF_FAME) if view.side or view.is_umpire else (HALL_OF_FAME,)
    text = f"The chronicle. Download it, and open it in a browser.{warning}"
    await context.send([Post(text, buttons=() if page.season else buttons)], [file])
