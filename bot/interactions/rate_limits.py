"""What one member and one server may ask of the bot."""

from collections import Counter
from datetime import datetime, timedelta
from math import ceil

from rules.core.english import count
from rules.core.refusal import Refusal

COMMANDS_A_MINUTE = 60
"""For each member, with presses of buttons."""
TAPS_FOR_A_COMMAND = 10
"""In the console, where most taps only turn a page."""
CAMPAIGNS_A_SERVER = 25
"""Closed ones do not count."""


class Throttle:
    """Everyone's count starts afresh each minute, so it holds only those who have just spoken."""

    def __init__(self, most: int, what: str = "commands") -> None:
        self._most, self._what = most, what
        self._counts: Counter[int] = Counter()
        self._began: datetime | None = None

    def admit(self, user: int, now: datetime) -> None:
        minute = timedelta(minutes=1)
        if self._began is None or not self._began <= now < self._began + minute:
            self._began, self._counts = now, Counter()
        self._counts[user] += 1
        if self._counts[user] > self._most:
            wait = count(ceil((self._began + minute - now).total_seconds()), "second")
            raise Refusal(
                f"You have given {self._most} {self._what} in a minute, which is the most. Try again in {wait}."
            )


def require_room(open_campaigns: int) -> None:
    if open_campaigns >= CAMPAIGNS_A_SERVER:
        raise Refusal(
            f"This server has {CAMPAIGNS_A_SERVER} campaigns, which is the most. `/umpire close` in one makes room."
        )
