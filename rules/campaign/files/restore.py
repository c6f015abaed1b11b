"""A campaign that the host has brought back from a backup."""

from typing import Literal

from pydantic import AwareDatetime

from rules.campaign.dice_secrets import replace_secrets
from rules.campaign.files.events import CampaignRestored
from rules.core.draft import Command, Draft


class Restore(Command):
    """The backup's dice secrets may have been revealed since it was made, so nothing more is rolled under them."""

    kind: Literal["restore"] = "restore"
    as_of: AwareDatetime
    """The pause dates from the backup's last entry, so that battles resume with the time that they had left."""

    def apply(self, draft: Draft) -> None:
        draft.final, draft.undoable = True, False
        info = draft.update(draft.info, paused_at=draft.info.paused_at or self.as_of)
        draft.emit(
            CampaignRestored(name=info.name, week=info.week, mentions=tuple(umpire.id for umpire in info.umpires))
        )
        replace_secrets(draft)
