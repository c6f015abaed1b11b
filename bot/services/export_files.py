"""Exports as files. A long campaign's is compressed, to stay within what Discord will carry."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable
from itertools import chain
from typing import IO, cast

from discord.utils import utcnow

from bot.services.send_kwargs import Attachment
from bot.services.workers import off_loop
from bot.store import history
from bot.store.campaigns import Loaded
from bot.store.database import Database
from rules.campaign.files import export_limits
from rules.campaign.files.export import ITEMS, Export
from rules.campaign.files.export_stream import ExportWriter, read_export_file
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

LARGEST_UPLOAD = 10 * 2**20
LARGEST_EXPORT = 64 * 2**20
"""As a file, compressed or not."""


def stem_of(campaign: Campaign) -> str:
    """Its name, as the start of a file's."""
    return re.sub(r"[^a-z0-9]+", "-", campaign.info.name.lower()).strip("-") or "campaign"


async def export_file(database: Database, loaded: Loaded, viewer: View | None) -> Attachment:
    return await as_attachment(await written(database, loaded, viewer), loaded, viewer)


async def written(
    database: Database, loaded: Loaded, viewer: View | None, totals: export_limits.Totals | None = None
) -> ExportWriter:
    writer = await off_loop(ExportWriter, loaded.campaign, utcnow(), viewer, totals)
    async for entries in history.batches(database, loaded.id, loaded.last_entry):
        await off_loop(writer.add, entries)
    return writer


async def as_attachment(writer: ExportWriter, loaded: Loaded, viewer: View | None) -> Attachment:
    suffix, content = await off_loop(_packed, writer)
    return f"{stem_of(loaded.campaign)}-{'export' if viewer else 'full-export'}.{suffix}", content


def _packed(writer: ExportWriter) -> tuple[str, bytes]:
    file, text = io.BytesIO(), writer.text()
    for piece in text:
        file.write(piece)
        if file.tell() > LARGEST_UPLOAD:
            return "json.gz", compressed(chain([file.getvalue()], text))
    return "json", file.getvalue()


def compressed(text: Iterable[bytes]) -> bytes:
    file = io.BytesIO()
    with gzip.GzipFile(fileobj=file, mode="wb", mtime=0) as packer:
        packer.writelines(text)
    if file.tell() > LARGEST_EXPORT:
        raise Refusal(f"That export is over {LARGEST_EXPORT // 2**20} MB compressed, which is the most.")
    return file.getvalue()


def open_export(raw: bytes, totals: export_limits.Totals | None = None) -> Export:
    totals = totals or export_limits.Totals()
    if not raw.startswith(b"\x1f\x8b"):
        return _read(io.BytesIO(raw), len(raw), totals)
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(raw)) as file:
            # Unpacking is far quicker than reading, so one that swells is refused at once.
            return _read(cast(IO[bytes], file), file.seek(export_limits.LARGEST_UNPACKED + 1), totals)
    except (zlib.error, EOFError, gzip.BadGzipFile):
        raise Refusal("That compressed file is damaged.") from None


def _read(file: IO[bytes], size: int, totals: export_limits.Totals) -> Export:
    totals.add(size=size)
    file.seek(0)
    exported = read_export_file(file, totals.budget)
    totals.add(items=sum(len(getattr(exported, name)) for name in ITEMS))
    export_limits.check_seasons(len(exported.earlier))
    return exported
