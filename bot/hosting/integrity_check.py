"""`wardroom check`: the file's integrity, and each campaign's records, journal and dice."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from discord.utils import utcnow

from bot.hosting.log_setup import redacted
from bot.store import backup_files, campaigns, integrity, journal
from bot.store.database import Database
from bot.store.errors import Unusable
from rules.campaign.deadlines import next_deadline
from rules.campaign.files.export import export
from rules.campaign.files.verify_dice import verify
from rules.campaign.invariants import broken


@dataclass(frozen=True)
class Findings:
    campaigns: int
    faults: list[str]


async def check(path: Path) -> Findings:
    """It works on a copy, so that it sees one instant, delays no running bot and upgrades nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        backup_files.copy(path, copy := Path(scratch, path.name))
        database = await open_copy(copy, path)
        try:
            if damage := await integrity.damage(database):
                return Findings(0, [f"The file is damaged: {' '.join(text.split())}" for text in damage])
            ids = await integrity.campaign_ids(database)
            return Findings(len(ids), [fault for id in ids for fault in await _faults(database, id)])
        finally:
            await database.close()


async def open_copy(copy: Path, original: Path) -> Database:
    try:
        return await Database.open(copy)
    except Unusable as error:
        raise Unusable(str(error).replace(str(copy), str(original))) from None


def unreadable(id: int, error: Exception) -> str:
    return f"Campaign {id} cannot be read: {' '.join(redacted(str(error)).split())}"


async def _faults(database: Database, id: int) -> list[str]:
    try:
        loaded = await campaigns.load(database, id)
        assert loaded
        entries = await journal.between(database, id, 1, loaded.last_entry)
        campaign, faults = loaded.campaign, broken(loaded.campaign)
        if len(entries) != loaded.last_entry:
            faults.append("its journal has a gap")
        if next_deadline(campaign) and not await integrity.has_wake_time(database, id):
            faults.append("its next deadline would never be met")
        if dice := verify(export(campaign, entries, utcnow(), None)).fault:
            faults.append(dice)
    except Exception as error:  # noqa: BLE001 - damage can raise anything, and the other campaigns are still checked
        return [unreadable(id, error)]
    return [f"Campaign {id}, {campaign.info.name}: {fault}" for fault in faults]
