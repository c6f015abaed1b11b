"""The daily backup, and restoring a backup."""

import asyncio
import logging
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from discord.utils import utcnow

from bot.hosting.integrity_check import open_copy, unreadable
from bot.services.campaigns import CampaignService
from bot.store import backup_files, integrity, journal
from bot.store.errors import Unusable, storage_fault
from bot.store.lock import ProcessLock
from rules.campaign.files.restore import Restore
from rules.core.participants import WARDROOM

SECONDS_BETWEEN_LOOKS = 3600

log = logging.getLogger(__name__)


async def back_up_daily(path: Path) -> None:
    while True:
        try:
            await asyncio.to_thread(backup_files.keep_daily, path, utcnow().date())
        except (Unusable, OSError) as error:
            log.error("Today's backup will be tried again in an hour. %s", error)
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


@dataclass
class Restored:
    paused: int = 0
    faults: list[str] = field(default_factory=list)
    replaced: Path | None = None
    """Where the file that was there has been kept."""


async def restore(backup: Path, path: Path) -> Restored:
    """All is done on a copy, which takes the database's place last."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(ProcessLock(path)), tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            backup_files.copy(backup, copy := Path(scratch, "restoring.db"))
            restored = await _renew(copy, backup)
            # A second copy, since the first may have left some of its changes in a log beside it.
            backup_files.copy(copy, ready := Path(scratch, "ready.db"))
            aside = backup_files.folder_for(path) / f"replaced-{utcnow():%Y-%m-%d-%H%M%S-%f}.db"
            restored.replaced = aside if backup_files.put_in_place(ready, path, aside) else None
    except OSError as error:
        raise Unusable(f"Cannot restore to {path}: {error}.") from None
    return restored


async def _renew(copy: Path, backup: Path) -> Restored:
    database, restored = await open_copy(copy, backup), Restored()
    try:
        if await integrity.damage(database):
            raise Unusable(f"{backup} is damaged. Try an earlier backup.")
        await integrity.skip_used_numbers(database, utcnow())
        service = CampaignService(database, lambda channel: None)
        for id in await integrity.campaign_ids(database):
            try:
                if not (loaded := await service.load(id)).campaign.info.closed:
                    (last,) = await journal.between(database, id, loaded.last_entry, loaded.last_entry)
                    await service.submit(id, Restore(as_of=last.at), WARDROOM)
                    restored.paused += 1
            except Exception as error:  # noqa: BLE001 - one damaged campaign must not cost the others
                if cause := storage_fault(error):
                    raise Unusable(f"Nothing was restored: {cause}.") from None
                restored.faults.append(unreadable(id, error))
    finally:
        await database.close()
    return restored
