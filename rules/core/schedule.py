"""When the week turns: a wall-clock time in the campaign's zone."""

import re
from datetime import UTC, datetime, time, timedelta

from pydantic import Field, field_validator

from rules.core import zones
from rules.core.model import Frozen
from rules.core.names import choose, fold, quoted
from rules.core.refusal import Refusal

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_TIME = re.compile(
    r"([0-9]{1,2})(?: ?[:.h]? ?([0-5][0-9])(?::00)?)? ?(?:h|hrs?|hours|uhr|o'? ?clock)? ?(?:([ap])\.? ?(?:m\.?)?)?"
)


class Schedule(Frozen):
    day: int = Field(6, ge=0, le=6)
    at: time = time(20)
    zone: str = "UTC"

    @field_validator("zone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        if not zones.is_zone(zone):
            raise ValueError(f"unknown time zone {zone}")
        return zone

    def changed(self, day: str | None, at: str | None, zone: str | None) -> "Schedule":
        """This schedule with whichever parts were typed."""
        return Schedule(
            day=self.day if day is None else _parse_day(day),
            at=self.at if at is None else _parse_time(at),
            zone=self.zone if zone is None else zones.zone_named(zone),
        )

    def next_after(self, moment: datetime) -> datetime:
        """Counted in local dates, so a change of clocks neither skips nor repeats a week.

        A time that the clocks skip falls an hour later; one that they repeat is taken the first time.
        """
        zone = zones.clock_of(self.zone)
        today = moment.astimezone(zone).date()
        last = today - timedelta(days=(today.weekday() - self.day) % 7)
        turns = (datetime.combine(last + timedelta(weeks=n), self.at, zone).astimezone(UTC) for n in range(3))
        return next(turn for turn in turns if turn > moment)

    def __str__(self) -> str:
        return f"{DAYS[self.day]} {self.at:%H:%M} {zones.described(self.zone)}"


def _parse_day(typed: str) -> int:
    day = re.sub(r"(?i)^\s*(every|on) |(?<=\w{3})s?\.?\s*$", "", typed)
    return choose(day, {name: n for n, name in enumerate(DAYS)}, "day")


def _parse_time(typed: str) -> time:
    text = re.sub(r"^(12(:00)? ?)?(noon|midday)$", "12:00", fold(typed))
    text = re.sub(r"^(12(:00)? ?)?midnight$", "0:00", text)
    if match := _TIME.fullmatch(text):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + (12 if half == "p" else 0), minute)
        if not half and hour < 24:
            return time(hour, minute)
    raise Refusal(f"{quoted(typed)} is not a time of day. Try `20:00` or `8pm`, and give the zone as `timezone`.")
