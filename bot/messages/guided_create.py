"""The page that opens `/campaign create`'s menus."""

from typing import Literal

from bot.messages.post import Page
from rules.core.schedule import Schedule


class GuidedCreate(Page):
    """With whatever was typed with the command already answered."""

    kind: Literal["guided-create"] = "guided-create"
    scenario: str | None = None
    schedule: Schedule = Schedule()
