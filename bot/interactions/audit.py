"""`/umpire audit`. An umpire who plays is listed only the entries that they may know of, numbered without gaps."""

from bot.interactions.context import Context
from bot.messages.button_targets import Audit
from bot.messages.pages.audit import audit_line
from bot.messages.post import Button, Post
from bot.store import journal, numbering
from rules.core.refusal import Refusal
from rules.core.state import View

AUDIT_ENTRIES = 20


def tags_for(view: View) -> list[str]:
    """Those of the entries that tell the reader anything."""
    return [journal.PUBLIC, f"orders:{view.side}", f"user:{view.user}", f"side:{view.side}"]


async def entry_meant(context: Context, shown: int) -> int:
    """The journal's number for the entry that has this one in the reader's audit."""
    loaded, view = await context.load(), await context.view()
    if view.side is None:
        return shown
    return await numbering.nth(context.service.database, loaded.id, shown, tags_for(view)) or loaded.last_entry + 1


async def show_audit(context: Context, page: Audit) -> None:
    loaded, view, database = await context.load(), await context.view(), context.service.database
    if not view.is_umpire:
        raise Refusal("Only an umpire may audit the journal. `/campaign log` tells the story.")
    tags = tags_for(view) if view.side else []
    before = await entry_meant(context, page.before) if page.before else loaded.last_entry + 1
    entries = await journal.latest(database, loaded.id, AUDIT_ENTRIES, before, tags)
    first = await numbering.count_to(database, loaded.id, entries[0].number, tags) if tags else entries[0].number
    earlier = (Button(label="Earlier", target=Audit(before=first)),) if first > 1 else ()
    lines = (audit_line(entry, view, number) for number, entry in enumerate(entries, first))
    await context.show(lambda: [Post(title="Audit"), *lines, Post(buttons=earlier)])
