"""An umpire's export holds the seasons that led to its campaign, and an import puts them back as they ended."""

import base64
from collections.abc import AsyncIterator, Sequence

from bot.services import export_files
from bot.services.send_kwargs import Attachment
from bot.services.workers import off_loop
from bot.store import campaigns
from bot.store.campaigns import Change, Loaded
from bot.store.database import Database
from rules.campaign.files.export import EarlierSeason, Export, restore
from rules.campaign.files.export_limits import Totals
from rules.campaign.files.export_stream import ExportWriter
from rules.campaign.seasons.fame import PastSeason, past_season
from rules.core.names import quoted
from rules.core.refusal import Refusal

_GROWTH = 1.1
"""Base64, once gzipped, is a little larger than the bytes that it stands for."""


async def ended_here(database: Database, channel: int) -> AsyncIterator[tuple[Loaded, PastSeason]]:
    """The latest first."""
    for id in await campaigns.ended_in(database, channel):
        if loaded := await campaigns.load(database, id):
            yield loaded, await off_loop(past_season, loaded.campaign)


async def full_export(database: Database, loaded: Loaded) -> tuple[Attachment, list[str]]:
    """With the names of the earliest seasons, if a limit or Discord's upload leaves no room for them."""
    writer, left_out = await export_files.written(database, loaded, None), list[str]()
    if wanted := {(season.id, season.result.name) for season in loaded.campaign.all(PastSeason)}:
        room = export_files.LARGEST_UPLOAD - len(await off_loop(export_files.compressed, writer.text()))
        async for ended, season in ended_here(database, loaded.home.channel):
            if (key := (season.id, season.result.name)) in wanted:
                wanted.remove(key)
                if not left_out and (size := await _add(database, writer, ended, room)):
                    room -= size
                else:
                    left_out.append(season.result.name)
    return await export_files.as_attachment(writer, loaded, None), left_out


async def _add(database: Database, writer: ExportWriter, ended: Loaded, room: int) -> int | None:
    """Returns the room that it takes, if it fits."""
    try:
        inner = await export_files.written(database, ended, None, writer.totals)
        packed = await off_loop(export_files.compressed, inner.text())
        if (size := round(len(packed) * _GROWTH)) > room:
            return None
        season = EarlierSeason(campaign=ended.campaign.info.name, export=base64.b64encode(packed).decode())
        await off_loop(writer.add_earlier, season)
    except Refusal:
        return None
    return size


def earlier_seasons(exported: Export, totals: Totals, here: Sequence[PastSeason]) -> list[Change]:
    """The earliest first, less those that are `here` already. `totals` are those that `exported` was read under."""
    changes = []
    for season in reversed(exported.earlier):
        try:
            changes += _unpacked(season, totals, here)
        except Refusal as refusal:
            raise Refusal(f"In the earlier season {quoted(season.campaign)}: {refusal}") from None
    return changes


def _unpacked(season: EarlierSeason, totals: Totals, here: Sequence[PastSeason]) -> list[Change]:
    try:
        raw = base64.b64decode(season.export, validate=True)
    except ValueError:
        raise Refusal("Its export is not base64.") from None
    inner = export_files.open_export(raw, totals)
    campaign, history = restore(inner)
    if not campaign.info.closed or not history:
        raise Refusal("It has not ended.")
    if inner.earlier:
        raise Refusal("It has earlier seasons of its own inside it.")
    if past_season(campaign) in here:
        return []
    return [Change((), None, list(campaign.records()), (), (), wake_at=None, posts=(), history=history)]
