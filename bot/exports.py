"""Exports as files. A long campaign's is compressed, to stay within what Discord will carry."""

import asyncio
import gzip
import io
import re
import zlib

from discord.utils import utcnow

from bot.sending import Attachment
from bot.store import journal
from bot.store.campaigns import Loaded
from bot.store.database import Database
from rules.campaign.export import Export, export
from rules.campaign.export_file import read_export_file
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

LARGEST_UPLOAD = 10 * 2**20
LARGEST_EXPORT = 64 * 2**20


def stem_of(campaign: Campaign) -> str:
    """Its name, as the start of a file's."""
    return re.sub(r"[^a-z0-9]+", "-", campaign.charter.name.lower()).strip("-") or "campaign"


async def export_file(database: Database, loaded: Loaded, viewer: View | None) -> Attachment:
    entries, now = await journal.between(database, loaded.id, 1, loaded.last_entry), utcnow()
    content = await asyncio.to_thread(lambda: export(loaded.campaign, entries, now, viewer).dumps().encode())
    name = f"{stem_of(loaded.campaign)}-{'export' if viewer else 'full-export'}.json"
    if len(content) > LARGEST_UPLOAD:
        return f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    return name, content


def open_export(raw: bytes) -> Export:
    if raw.startswith(b"\x1f\x8b"):
        try:
            raw = gzip.GzipFile(fileobj=io.BytesIO(raw)).read(LARGEST_EXPORT + 1)
        except (zlib.error, EOFError, gzip.BadGzipFile):
            raise Refusal("That compressed file is damaged.") from None
    if len(raw) > LARGEST_EXPORT:
        raise Refusal(f"That export is over {LARGEST_EXPORT // 2**20} MB, which is the most.")
    return read_export_file(raw)
