"""Pages that slash commands and buttons share, most of which need the journal."""

import logging
from functools import singledispatch

from discord.utils import utcnow

from bot.chronicle.battle_report import battle_report, maps_in
from bot.interactions.audit import show_audit, tags_for
from bot.interactions.channel import move_here
from bot.interactions.context import Context
from bot.interactions.last_look import looking
from bot.messages.button_targets import (
    Audit,
    BattleReport,
    BattleStatus,
    Confirmation,
    Details,
    FleetMap,
    Log,
    MoveHere,
    Read,
    Todo,
)
from bot.messages.entries import log_posts, private_events
from bot.messages.markdown import plain
from bot.messages.pages.battle_status import battle_status
from bot.messages.pages.todo import TodoInFull, todo, todo_in_full
from bot.messages.post import Button, Page, Post
from bot.messages.render import render
from bot.messages.starmap import map_page
from bot.pictures.battle_map.render import battle_animation
from bot.pictures.hex_map import hex_animation
from bot.reports.details import details
from bot.services.errors import DAMAGED
from bot.services.send_kwargs import Attachment
from bot.services.workers import off_loop
from bot.store import campaigns, journal, outbox
from bot.store.campaigns import Loaded
from bot.store.errors import Damaged
from rules.battle.battle import Battle, battle_meant
from rules.battle.events import OrdersDisclosed, OrdersSaved
from rules.battle.maps.hex_map_view import HexMapEvent
from rules.campaign.starmap.map import star_map_of
from rules.campaign.starmap.map_view import Dispatch
from rules.campaign.starmap.records import SideHoldings
from rules.core.journal import Entry
from rules.core.refusal import Refusal
from rules.core.state import View

LOG_ENTRIES = 10
RECENT_REPORTS = 5

log = logging.getLogger(__name__)


@singledispatch
async def open_page(page: Page, context: Context) -> None:
    raise TypeError(f"no page for {page.kind}")


def _addressed_to(view: View) -> list[str]:
    return [f"user:{view.user}", f"side:{view.side}"]


@open_page.register
async def _(page: Todo, context: Context) -> None:
    here, told = await context.find(), False
    for id in await campaigns.in_guild(context.service.database, context.interaction.guild_id or 0):
        context.campaign = id
        try:
            loaded, view = await context.load(), await context.view()
            if (here and id == here.id) or ((view.side or view.is_umpire) and not view.info.closed):
                await _show_todo(context, loaded, view)
                context.interaction.client.outbox.wake(loaded.home.channel)
                told = True
        except Damaged:
            log.exception("Campaign %d is left out of /todo", id)
            await context.send(
                [Post(f"A campaign on this server is left out, because its records are damaged. {DAMAGED}")]
            )
            told = True
    if not told:
        await context.send(
            [Post("Nothing waits on you: you are in no campaign on this server. `/help` says how to start.")]
        )


async def _show_todo(context: Context, loaded: Loaded, view: View) -> None:
    delivery_problems, dispatch = await _delivery_problems(context, loaded), await _dispatch(context, loaded, view)
    async with looking(context) as look:
        await context.show(lambda: [*todo(view, utcnow(), delivery_problems, look.missed.text), *dispatch])


@open_page.register
async def _(page: TodoInFull, context: Context) -> None:
    loaded, view = await context.load(), await context.view()
    delivery_problems = await _delivery_problems(context, loaded)
    news = [*await _recent_reports(context, loaded, view), *await _dispatch(context, loaded, view)]
    await context.show(lambda: [*todo_in_full(view, utcnow(), delivery_problems), *news])


async def _delivery_problems(context: Context, loaded: Loaded) -> list[Post]:
    delivery_problem = context.interaction.client.outbox.delivery_problems.get(loaded.home.channel)
    if delivery_problem is None:
        return []
    waiting = await outbox.waiting(context.service.database, loaded.home.channel)
    can_move = delivery_problem.lasts and context.interaction.channel_id != loaded.home.channel
    return [
        Post(
            f"- {delivery_problem.value} Of its posts, {waiting} {'is' if waiting == 1 else 'are'} waiting, "
            "and deadlines are held. `/campaign log` has all that was not posted.",
            buttons=(Button(label="Move here", target=MoveHere()),) if can_move else (),
        )
    ]


@open_page.register
async def _(page: FleetMap, context: Context) -> None:
    view = await context.view()
    star_map_of(view)
    await context.show(lambda: map_page(view))


@open_page.register
async def _(page: MoveHere, context: Context) -> None:
    await move_here(context)


async def _recent_reports(context: Context, loaded: Loaded, view: View) -> list[Post]:
    database = context.service.database
    since = await journal.week_began(database, loaded.id)
    entries = await journal.latest(
        database, loaded.id, RECENT_REPORTS, loaded.last_entry + 1, _addressed_to(view), since
    )
    events = (event for entry in entries if not entry.undone for event in private_events(entry, view))
    told = (event for event in events if not isinstance(event, HexMapEvent | OrdersDisclosed | Dispatch))
    reports = await off_loop(lambda: [render(event).text for event in told])
    return [Post("\n**For your eyes, lately**"), *map(Post, reports)] if reports else []


async def _dispatch(context: Context, loaded: Loaded, view: View) -> list[Post]:
    """The gazette's Read button again, since a battle or two will have pushed it out of sight."""
    if view.info.closed or not view.find(SideHoldings, view.side):
        return []
    began = await journal.week_began(context.service.database, loaded.id)
    entries = await journal.between(context.service.database, loaded.id, began, began)
    sent = any(isinstance(e, Dispatch) and e.lines for entry in entries for e in private_events(entry, view))
    return [Post(buttons=(Button(label="Dispatch", target=Read(entry=began)),))] if sent else []


@open_page.register
async def _(page: Read, context: Context) -> None:
    loaded, view = await context.load(), await context.view()
    entries = await journal.between(context.service.database, loaded.id, page.entry, page.entry)
    posts = await off_loop(lambda: [render(event) for entry in entries for event in private_events(entry, view)])
    if not posts:
        raise Refusal("That is sealed, and not for your side.")
    await context.show(lambda: [Post("That has since been undone.")] if entries[0].undone else posts)


@open_page.register
async def _(page: Details, context: Context) -> None:
    loaded, view = await context.load(), await context.view()
    entries = await journal.between(context.service.database, loaded.id, page.entry, page.entry)
    await context.show(lambda: [post for entry in entries for post in details(entry, view)])


@open_page.register
async def _(page: BattleStatus, context: Context) -> None:
    view = await context.view()
    await context.show(lambda: battle_status(view, battle_meant(view, f"#{page.battle}", view.side), utcnow()))


@open_page.register
async def _(page: Log, context: Context) -> None:
    loaded, view = await context.load(), await context.view()
    tags = [page.about] if page.about else tags_for(view)
    before = page.before or loaded.last_entry + 1
    entries = await journal.latest(context.service.database, loaded.id, LOG_ENTRIES + 1, before, tags)
    shown = entries[-LOG_ENTRIES:]
    earlier = (Button(label="Earlier", target=page.replace(before=shown[0].number)),) if shown != entries else ()
    await context.show(
        lambda: [Post("" if shown else "Nothing yet.", title="Log"), *log_posts(shown, view), Post(buttons=earlier)]
    )


@open_page.register
async def _(page: Audit, context: Context) -> None:
    await show_audit(context, page)


@open_page.register
async def _(page: BattleReport, context: Context) -> None:
    loaded, view = await context.load(), await context.view()
    battle, last = view.find(Battle, page.battle), loaded.last_entry
    if battle is None:
        raise Refusal("That battle has been undone.")
    entries = await journal.latest(context.service.database, loaded.id, last, last + 1, [f"battle:{battle.id}"])
    files = await off_loop(_report_files, battle, entries, view)
    so_far = f", up to turn {battle.turn}" if battle.open else ""
    await context.send(
        [Post(f"The whole of {plain(battle.name)}{so_far}, with every die and order that all sides may see.")], files
    )


def _report_files(battle: Battle, entries: list[Entry], view: View) -> list[Attachment]:
    known = [e for entry in entries if not entry.undone for e in entry.events if e.seen_by(view.user, view.side)]
    plots = {e.chart.title: e.chart for e in known if isinstance(e, HexMapEvent)}  # the last of each turn
    sealed = any(isinstance(e, HexMapEvent) and e.audience for e in known)
    events = [e for e in known if e.audience is None or (sealed and not isinstance(e, HexMapEvent | OrdersSaved))]
    files = [("battle.md", battle_report(battle, events).encode())]
    if charts := maps_in(events):
        files.insert(0, ("battle.gif", battle_animation(charts)))
    if plots:
        files.insert(0, ("battle.gif", hex_animation(list(plots.values()))))
    return files


@open_page.register
async def _(page: Confirmation, context: Context) -> None:
    await context.acknowledge(await context.submit(page.command))
