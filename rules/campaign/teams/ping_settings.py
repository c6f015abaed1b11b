"""How much each member is pinged, and their quiet hours."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import ClassVar, Literal

from pydantic import AwareDatetime, field_validator

from rules.campaign.teams.events import PingLevel, PingsSet
from rules.core import zones
from rules.core.draft import Command, Draft
from rules.core.model import Record
from rules.core.names import choose, fold, quoted
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule
from rules.core.state import Campaign

LEVELS: dict[str, PingLevel] = {"all": "all", "due": "due", "never": "never"}
_BETWEEN = re.compile(r"[-–—]|\b(?:to|until|till)\b")


class PingSettings(Record):
    """The id is the member's."""

    kind: Literal["ping-settings"] = "ping-settings"
    undoable: ClassVar[bool] = False
    level: PingLevel = "all"
    quiet: tuple[time, time] | None = None
    zone: str

    @field_validator("zone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        return Schedule(zone=zone).zone

    def quiet_until(self, moment: datetime) -> datetime | None:
        """When the quiet hours end, if the moment is within them."""
        if self.quiet is None:
            return None
        (start, end), clock = self.quiet, zones.clock_of(self.zone)
        today = moment.astimezone(clock).date()
        for day in (today - timedelta(days=1), today):
            begins = datetime.combine(day, start, clock).astimezone(UTC)
            ends = datetime.combine(day + timedelta(days=end < start), end, clock).astimezone(UTC)
            if begins <= moment < ends:
                return ends
        return None


class HeldPing(Record):
    """A member was not pinged, for their quiet hours. The id is theirs."""

    kind: Literal["held-ping"] = "held-ping"
    undoable: ClassVar[bool] = False
    until: AwareDatetime
    covered: tuple[int, ...] = ()
    """For an umpire, the sides that the computer began to cover meanwhile."""


def ping_settings(campaign: Campaign, user: int) -> PingSettings:
    return campaign.find(PingSettings, user) or PingSettings(id=user, zone=campaign.info.schedule.zone)


def _parse_hours(typed: str) -> tuple[time, time] | None:
    if fold(typed) in ("off", "none", "no", "never"):
        return None
    ends = _BETWEEN.split(typed.lower().strip().removeprefix("from "))
    try:
        start, end = (Schedule().changed(None, part.strip(), None).at for part in ends)
    except (Refusal, ValueError):
        raise Refusal(f"{quoted(typed)} is not a span of hours. Try `22:00-07:00`, `10pm-7am` or `off`.") from None
    if start == end:
        raise Refusal("Those quiet hours end as they begin. For no pings at all, give `level:never`.")
    return start, end


class SetPings(Command):
    """What is left out stays as it is."""

    kind: Literal["set-pings"] = "set-pings"
    sealed: ClassVar[bool] = True
    level: str | None = None
    quiet: str | None = None
    timezone: str | None = None

    def apply(self, draft: Draft) -> None:
        if draft.side_of(draft.author.id) is None and not draft.by_umpire:
            raise Refusal("Only players and umpires are pinged. Take a side with `/campaign join`.")
        old = ping_settings(draft, draft.author.id)
        new = old.replace(
            level=old.level if self.level is None else choose(self.level, LEVELS, "level"),
            quiet=old.quiet if self.quiet is None else _parse_hours(self.quiet),
            zone=old.zone if self.timezone is None else zones.zone_named(self.timezone),
        )
        draft.put(new)
        if held := draft.find(HeldPing, new.id):
            draft.update(held, until=new.quiet_until(draft.now) or draft.now)
        draft.emit_to_author(PingsSet(level=new.level, quiet=new.quiet, zone=new.zone))
