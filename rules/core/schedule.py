"""When the week turns: a wall-clock time in the campaign's zone."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, field_validator

from rules.core.model import Frozen
from rules.core.names import choose, fold, nearest, quoted, slug
from rules.core.refusal import Refusal
from rules.core.words import listed

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@cache
def zones() -> tuple[str, ...]:
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


class Schedule(Frozen):
    day: int = Field(6, ge=0, le=6)
    at: time = time(20)
    zone: str = "UTC"

    @field_validator("zone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        if zone not in zones():
            raise ValueError(f"unknown time zone {zone}")
        return zone

    def changed(self, day: str | None, at: str | None, zone: str | None) -> "Schedule":
        """This schedule with whichever parts were typed."""
        return Schedule(
            day=self.day if day is None else choose(day, {name: n for n, name in enumerate(DAYS)}, "day"),
            at=self.at if at is None else _parse_time(at),
            zone=self.zone if zone is None else _parse_zone(zone),
        )

    def next_after(self, moment: datetime) -> datetime:
        """Counted in local dates, so a change of clocks neither skips nor repeats a week.

        A time that the clocks skip falls an hour later; one that they repeat is taken the first time.
        """
        zone = ZoneInfo(self.zone)
        today = moment.astimezone(zone).date()
        last = today - timedelta(days=(today.weekday() - self.day) % 7)
        turns = (datetime.combine(last + timedelta(weeks=n), self.at, zone).astimezone(UTC) for n in range(3))
        return next(turn for turn in turns if turn > moment)

    def __str__(self) -> str:
        return f"{DAYS[self.day]} {self.at:%H:%M} {self.zone}"


def _parse_time(typed: str) -> time:
    if match := re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm)?", fold(typed)):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + (12 if half == "pm" else 0), minute)
        if not half and hour < 24:
            return time(hour, minute)
    raise Refusal(f"{quoted(typed)} is not a time of day. Try `20:00` or `8pm`.")


def _parse_zone(typed: str) -> str:
    wanted = slug(typed)
    # Of `America/Indiana/Knox` and the like, the town alone will do.
    fits = [zone for zone in zones() if slug(zone) == wanted] or [
        zone for zone in zones() if slug(zone.rpartition("/")[2]) == wanted and not zone.startswith("Etc/")
    ]
    if len(fits) == 1:
        return fits[0]
    near = fits or nearest(typed, [zone for zone in zones() if "/" in zone and "Etc/" not in zone], cutoff=75)
    hint = f"Did you mean {listed(near, 'or')}?" if near else "Give a place, such as `Europe/London`."
    raise Refusal(f"{quoted(typed)} is not a time zone. {hint}")
