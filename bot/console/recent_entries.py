"""The latest entries that an umpire can undo. They are in the journal, which no screen reads, so this is a page."""

from functools import partial
from typing import Literal

from bot.interactions.audit import tags_for
from bot.interactions.context import Context
from bot.interactions.page_handlers import open_page
from bot.messages.markdown import plain
from bot.messages.post import Button, Page, Post
from bot.store import journal
from rules.battle.tabletop_choices import passes
from rules.campaign.umpire.audit import summary_for
from rules.campaign.umpire.undo import Undo, plan
from rules.core.refusal import Refusal

ENTRIES_READ = 20
ENTRIES_LISTED = 5


class RecentEntries(Page):
    kind: Literal["recent-entries"] = "recent-entries"


@open_page.register
async def _(page: RecentEntries, context: Context) -> None:
    loaded, view = await context.load(), await context.view()
    if not view.is_umpire:
        raise Refusal("Only an umpire may undo. A player may press Undo on a report, for the opponent to confirm.")
    database, tags = context.service.database, tags_for(view) if view.side else []
    since = await journal.week_began(database, loaded.id)
    entries = await journal.latest(database, loaded.id, ENTRIES_READ, loaded.last_entry + 1, tags, since)

    def posts() -> list[Post]:
        able = [entry for entry in reversed(entries) if passes(partial(plan, entries, entry.number, view))]
        listing = [
            Post(
                f"{n}\\. {plain(entry.author.name)}: {plain(summary_for(entry, view))}",
                buttons=(Button(label=f"Undo {n}", target=Undo(entry=entry.number)),),
            )
            for n, entry in enumerate(able[:ENTRIES_LISTED], 1)
        ]
        head = "The latest first. Each takes what followed it too, and asks first."
        return [Post(head if able else "There is nothing recent to undo.", title="Undo"), *listing]

    await context.show(posts)
