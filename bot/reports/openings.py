"""The short public posts that open a scenario and a refereed battle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.messages.markdown import bold, bullets, plain
from bot.messages.post import Post
from bot.reports.turn_news import GAMES_WITH_NEWS
from rules.battle.events import BattleOpened
from rules.battle.maps.map_events import MapEvent
from rules.campaign.events import Commissioned
from rules.campaign.files.events import ScenarioOptionsSet
from rules.core.english import listed
from rules.core.events import Event, Ref, SecretCommitted

MOST_NAMES = 5


def opening_posts(events: Sequence[Event], show: Callable[[Event], Post], has_scenario: bool) -> Iterator[Post]:
    """The roster, the options and the table of places are left to Details. Commitments share the last line."""
    roster = [event for event in events if has_scenario and isinstance(event, Commissioned)]
    for event in events:
        if isinstance(event, BattleOpened) and event.refereed and event.game in GAMES_WITH_NEWS:
            forces = bullets(_force(force.side, force.points, force.ships) for force in event.forces)
            yield replace(show(event), text=forces)
        elif isinstance(event, MapEvent):
            yield Post(picture=event.chart, picture_first=True)
        elif roster and isinstance(event, Commissioned):
            if event is roster[0]:
                yield Post(bullets(_fleets(roster)))
        elif not isinstance(event, ScenarioOptionsSet | SecretCommitted):
            yield show(event)
    if commitments := [event for event in events if isinstance(event, SecretCommitted)]:
        more = (f"for {plain(event.label)}: `{event.commitment}`" for event in commitments[1:])
        yield Post("; ".join([show(commitments[0]).text, *more]))


def _force(side: str, points: int, ships: Sequence[Ref]) -> str:
    return f"{bold(side)} ({points} points): {listed(map(plain, ships), most=MOST_NAMES)}"


def _fleets(roster: Sequence[Commissioned]) -> Iterator[str]:
    for side in dict.fromkeys(event.side for event in roster):
        fleet = [event for event in roster if event.side == side]
        yield _force(side, sum(event.points for event in fleet), [event.ship for event in fleet])
