"""The chronicle as an attachment, made away from the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.chronicle.document import chronicle_html
from bot.chronicle.timeline import Timeline
from bot.services.export_files import LARGEST_UPLOAD, stem_of
from bot.services.send_kwargs import Attachment
from bot.store import campaigns, journal
from bot.store.campaigns import Loaded
from bot.store.database import Database
from rules.core.refusal import Refusal
from rules.core.state import View

LARGEST = LARGEST_UPLOAD * 4 // 5
_NOBODY = -1

_writer = ThreadPoolExecutor(1, "chronicle")
"""One at a time, so that chronicles never take the threads that draw a battle's posts."""
_waiting: set[tuple[Database, int]] = set()


async def chronicle_file(database: Database, loaded: Loaded, view: View) -> Attachment:
    if (database, view.user) in _waiting:
        raise Refusal("Your last chronicle is still being written. It will come in a moment.")
    _waiting.add((database, view.user))
    try:
        return await _written(database, loaded, view)
    finally:
        _waiting.discard((database, view.user))


async def public_chronicle(database: Database, campaign: int) -> list[Attachment]:
    """An onlooker's; or none, if the campaign has been erased."""
    loaded = await campaigns.load(database, campaign)
    return [await _written(database, loaded, View(loaded.campaign, _NOBODY, None))] if loaded else []


async def _written(database: Database, loaded: Loaded, view: View) -> Attachment:
    timeline = Timeline(view)
    async for entries in journal.stories(database, loaded.id, loaded.last_entry):
        await asyncio.to_thread(timeline.read, entries)
    return await asyncio.get_running_loop().run_in_executor(_writer, attachment, timeline)


def attachment(timeline: Timeline) -> Attachment:
    """It is zipped only if its text alone is more than Discord will carry."""
    name, content = f"{stem_of(timeline.view)}-chronicle", chronicle_html(timeline, LARGEST)
    if len(content) <= LARGEST_UPLOAD:
        return f"{name}.html", content
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(f"{name}.html"), content, ZIP_DEFLATED)
    return f"{name}.zip", file.getvalue()
