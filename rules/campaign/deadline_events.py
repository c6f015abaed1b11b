"""Deadlines that move, and the campaign's clock stopping and starting."""

from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event
from rules.core.schedule import Schedule


class DeadlineMoved(Event):
    kind: Literal["deadline-moved"] = "deadline-moved"
    why: Literal["outage", "pause", "umpire", "newcomer"]
    week: int
    battle: str | None = None
    asker: str | None = None
    """Whose proposal it is for. With no battle or asker, it is the week's end."""
    at: AwareDatetime | None
    """None while the campaign is paused."""
    hours: int = 0


class CampaignPaused(Event):
    kind: Literal["campaign-paused"] = "campaign-paused"


class CampaignResumed(Event):
    kind: Literal["campaign-resumed"] = "campaign-resumed"
    week: int
    at: AwareDatetime


class Rescheduled(Event):
    kind: Literal["rescheduled"] = "rescheduled"
    schedule: Schedule
    week: int
    at: AwareDatetime


class Halted(Event):
    kind: Literal["halted"] = "halted"
    name: str
    """The battle's, or the campaign's."""
    mentions: tuple[int, ...]
