"""The week's orders, with or without a star map."""

from collections.abc import Iterable
from datetime import datetime

from bot.console.home import Topic
from rules.core.state import View


def week_topics(view: View, now: datetime) -> Iterable[Topic]:
    return ()
