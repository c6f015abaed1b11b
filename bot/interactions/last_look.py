"""Reading what a player has missed, and noting that they have now seen it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from discord.utils import utcnow

from bot.interactions.context import Context
from bot.messages.markdown import lines
from bot.reports.missed import HEADING, NEWS, Missed, missed
from bot.services.workers import off_loop
from bot.store import journal, looks
from bot.store.database import Database
from rules import engine
from rules.battle.battle import open_battles
from rules.battle.events import TurnFought
from rules.core.journal import Entry
from rules.core.state import View

MOST_ENTRIES = 30
MOST_BATTLES = 2
AWAY = timedelta(hours=36)
SAME_VISIT = timedelta(hours=1)
"""Within this, a look that finds nothing is not worth a write."""


@dataclass(frozen=True)
class Look:
    missed: Missed
    previous: datetime | None

    def notice(self, now: datetime) -> str:
        """For the top of the console. Someone who is up to date has just read the rest, in the post with Play."""
        away = self.previous is not None and now - self.previous > AWAY
        told = (*self.missed.own, *self.missed.other[: away * max(0, 2 - len(self.missed.own))])
        return lines(HEADING, *told) if told else ""


@asynccontextmanager
async def looking(context: Context) -> AsyncIterator[Look]:
    """The look counts only once the block has shown it. A first look goes back to the start of the week."""
    loaded, database = await context.load(), context.service.database
    view = engine.view(loaded.campaign, context.author.id)
    last = await looks.last_look(database, loaded.id, view.user)
    first = await journal.week_began(database, loaded.id) if last is None else last.entry + 1
    entries = await _unseen(database, loaded.id, range(first, loaded.last_entry + 1), view)
    yield Look(await off_loop(missed, entries, view) if entries else Missed(), last.at if last else None)
    if entries or last is None or utcnow() - last.at > SAME_VISIT:
        await looks.note_look(database, loaded.id, view.user, looks.LastLook(loaded.last_entry, utcnow()))


async def _unseen(database: Database, id: int, numbers: range, view: View) -> list[Entry]:
    """A player has seen what they did themselves, and a battle up to their latest orders in it."""
    if not numbers:
        return []
    tags = [journal.PUBLIC, f"side:{view.side}", f"user:{view.user}"]
    kinds = [kind.model_fields["kind"].default for kind in NEWS]
    found = await journal.news(database, id, numbers, tags, kinds, MOST_ENTRIES)
    for battle in [battle for battle in open_battles(view) if view.side in battle.sides][:MOST_BATTLES]:
        turns = [TurnFought.model_fields["kind"].default]
        found += await journal.news(database, id, numbers, [f"battle:{battle.id}"], turns, 1)
    ordered = await journal.last_orders(database, id, numbers, view.side, view.user) if found and view.side else {}
    unseen = (e for e in found if e.author.id != view.user and e.number > ordered.get(e.concerns or 0, 0))
    return sorted({entry.number: entry for entry in unseen}.values(), key=lambda entry: entry.number)
