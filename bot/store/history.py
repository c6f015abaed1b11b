"""A campaign's whole journal, for exports."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from bot.store.database import Database, document
from bot.store.errors import loading
from rules.core.journal import Entry

_AT_A_TIME = 25


async def batches(database: Database, id: int, last: int) -> AsyncIterator[Iterator[Entry]]:
    """Without what each entry overwrote. A batch is parsed as it is read, which should be off the event loop."""
    for first in range(1, last + 1, _AT_A_TIME):
        yield _parsed(
            await database.read(
                "SELECT undone, format, json_remove(body, '$.before') FROM journal "
                "WHERE campaign = ? AND number BETWEEN ? AND ? ORDER BY number",
                id,
                first,
                min(last, first + _AT_A_TIME - 1),
            )
        )


def _parsed(rows: Sequence[Any]) -> Iterator[Entry]:
    for undone, format, body in rows:
        with loading("a journal entry"):
            entry = Entry.model_validate({**document(format, body), "undone": undone})
        yield entry
