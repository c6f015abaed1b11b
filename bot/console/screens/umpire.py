"""The umpire's routine."""

from collections.abc import Iterable
from datetime import datetime

from bot.console.home import Topic
from rules.core.state import View


def umpire_topics(view: View, now: datetime) -> Iterable[Topic]:
    return ()
