"""A battle fought at a table."""

from collections.abc import Iterable
from datetime import datetime

from bot.console.home import Topic
from rules.core.state import View


def tabletop_topics(view: View, now: datetime) -> Iterable[Topic]:
    return ()
