"""All that the console can open. A new kind of screen is listed here."""

from collections.abc import Iterator
from datetime import datetime

from bot.console.home import Source, Topic
from bot.console.screens.battle import battle_topics
from bot.console.screens.decisions import decision_topics
from bot.console.screens.diplomacy import diplomacy_topics, letter_topics
from bot.console.screens.sides import side_topics
from bot.console.screens.story import story_topics
from bot.console.screens.tabletop import tabletop_topics
from bot.console.screens.team import dispute_topics, team_topics
from bot.console.screens.trials import trial_topics
from bot.console.screens.umpire import umpire_topics
from bot.console.screens.week import week_topics
from bot.console.screens.workshop import workshop_topics
from bot.console.setup.fleet import fleet_topics
from bot.console.setup.plan import plan_topics
from rules.core.state import View

SOURCES: tuple[Source, ...] = (
    decision_topics,
    battle_topics,
    tabletop_topics,
    letter_topics,
    fleet_topics,
    week_topics,
    diplomacy_topics,
    dispute_topics,
    umpire_topics,
    plan_topics,
    side_topics,
    team_topics,
    workshop_topics,
    trial_topics,
)
"""The most pressing first. Each runs at every tap, so it only names its screens and builds none."""


def topics(view: View, now: datetime) -> Iterator[Topic]:
    if not view.info.closed:
        for source in SOURCES:
            yield from source(view, now)
    yield from story_topics(view)
