"""Decisions that wait on the player: reactions, promotions, draws and proposals."""

from collections.abc import Iterable
from datetime import datetime

from bot.console.home import Topic
from rules.core.state import View


def decision_topics(view: View, now: datetime) -> Iterable[Topic]:
    return ()
