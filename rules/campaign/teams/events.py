"""Ships that change hands, silent players, vacant seats, held pings and disputes."""

from datetime import time
from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event

PingLevel = Literal["all", "due", "never"]


class ShipsHandedOver(Event):
    """Which ships they are is for the side alone, since they may sail together."""

    kind: Literal["ships-handed-over"] = "ships-handed-over"
    by: str
    to: str
    mentions: tuple[int, ...]


class ShipsReceived(Event):
    kind: Literal["ships-received"] = "ships-received"
    player: str
    ships: tuple[str, ...]


class SideCovered(Event):
    """For the umpires: the computer now gives the side's fleet orders."""

    kind: Literal["side-covered"] = "side-covered"
    side: str
    side_id: int
    mentions: tuple[int, ...]


class WeekMissed(Event):
    kind: Literal["week-missed"] = "week-missed"
    player: str
    stand_in: str
    mentions: tuple[int, ...]


class SeatVacant(Event):
    kind: Literal["seat-vacant"] = "seat-vacant"
    side: str
    side_id: int
    player: str | None = None
    """The silent player whose seat it is."""
    mentions: tuple[int, ...] = ()


class NewcomerBriefed(Event):
    kind: Literal["newcomer-briefed"] = "newcomer-briefed"
    player: str
    side: str
    teammates: tuple[str, ...]
    ships: tuple[str, ...]
    scores: tuple[tuple[str, int], ...]
    """Of every side, the leader first."""
    systems: tuple[str, ...]
    supply: int | None
    week: int
    last_week: int | None
    chores: tuple[str, ...]
    week_due: AwareDatetime


class PingsSet(Event):
    kind: Literal["pings-set"] = "pings-set"
    level: PingLevel
    quiet: tuple[time, time] | None
    zone: str


class StillOwed(Event):
    """A ping that was held through quiet hours."""

    kind: Literal["still-owed"] = "still-owed"
    chores: tuple[str, ...]
    due: AwareDatetime | None
    """The earliest of their deadlines."""
    mentions: tuple[int, ...]


class Disputed(Event):
    kind: Literal["disputed"] = "disputed"
    dispute: int
    by: str
    reason: str
    battle: str | None
    held_until: AwareDatetime | None = None
    """The battle's new deadline, if it has moved."""
    already_held: bool = False
    mentions: tuple[int, ...] = ()


class DisputeClosed(Event):
    kind: Literal["dispute-closed"] = "dispute-closed"
    by: str
    raised_by: str
    withdrawn: bool
    mentions: tuple[int, ...]
