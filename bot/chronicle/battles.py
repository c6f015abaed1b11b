"""Each battle's account: who came, what became of them, and what it settled."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from bot.chronicle.timeline import BattleHistory, Timeline
from bot.messages.events.battle_progress import verdict_text
from bot.messages.news.text import sentence
from bot.messages.news.week import result_text
from rules.battle.battle import Battle
from rules.battle.events import ShipFell, ShipOutcome
from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.map_view import MapView
from rules.campaign.gazette import battle_news
from rules.core.events import Speech
from rules.core.ships import State
from rules.officers.events import Died

_GONE = (State.DESTROYED, State.EXPLODED)
_FALLS = {
    State.WITHDRAWN: "left the battle",
    State.HULK: "was left a hulk",
    State.SURRENDERED: "struck its colours",
    State.DESTROYED: "was destroyed",
    State.EXPLODED: "blew up",
}


@dataclass(frozen=True)
class ShipInBattle:
    name: str
    fate: str
    lost: bool


@dataclass(frozen=True)
class Fleet:
    side: str
    points: int
    ships: list[ShipInBattle]


@dataclass(frozen=True)
class Turn:
    number: int
    falls: list[str]
    dead: list[Died]
    speeches: list[Speech]


@dataclass(frozen=True)
class BattleChapter:
    number: int
    name: str
    week: int
    winner: str | None
    result: str
    story: str
    fleets: list[Fleet]
    turns: list[Turn]
    chart: MapView | HexMapView | None

    @property
    def losses(self) -> int:
        return sum(ship.lost for fleet in self.fleets for ship in fleet.ships)

    @property
    def weight(self) -> tuple[int, int]:
        return self.losses, sum(fleet.points for fleet in self.fleets)


def battle_chapters(timeline: Timeline) -> list[BattleChapter]:
    view = timeline.view
    return [
        BattleChapter(
            number=number,
            name=battle.name,
            week=fight.week or battle.closed_week or view.week,
            winner=view.side_name(battle.winner) if battle.winner else None,
            result=result_text(news),
            story=" ".join(filter(None, (_why(fight), *map(sentence, news.aftermath)))),
            fleets=list(_fleets(fight)),
            turns=list(_turns(fight)),
            chart=fight.chart,
        )
        for number, battle in enumerate(view.all(Battle), 1)
        for fight, news in [(timeline.fights[battle.id], battle_news(view, battle))]
    ]


def _why(fight: BattleHistory) -> str:
    return verdict_text(fight.closed) if fight.closed else ""


def _fleets(fight: BattleHistory) -> Iterator[Fleet]:
    outcomes = {outcome.ship.id: outcome for outcome in (fight.closed.outcomes if fight.closed else ())}
    for force in fight.opened.forces if fight.opened else ():
        yield Fleet(force.side, force.points, [_combatant(ship.name, outcomes.get(ship.id)) for ship in force.ships])


def _combatant(name: str, outcome: ShipOutcome | None) -> ShipInBattle:
    if outcome is None:
        return ShipInBattle(name, "", lost=False)
    if outcome.prize_of:
        return ShipInBattle(name, f"taken by {outcome.prize_of}", lost=True)
    if outcome.state in _GONE:
        return ShipInBattle(name, outcome.state, lost=True)
    state = "" if outcome.state is State.ACTIVE else f"{outcome.state}, "
    return ShipInBattle(name, state + outcome.condition, lost=False)


def _turns(fight: BattleHistory) -> Iterator[Turn]:
    for number, moments in groupby(fight.moments, key=lambda moment: moment[0]):
        events = [event for _, event in moments]
        yield Turn(
            number,
            falls=[_fall(event) for event in events if isinstance(event, ShipFell)],
            dead=[event for event in events if isinstance(event, Died)],
            speeches=[event for event in events if isinstance(event, Speech)],
        )


def _fall(event: ShipFell) -> str:
    if event.boarded and event.by:
        return f"{event.ship.name} was captured by boarders from {event.by.name}."
    cause = " to" if event.state is State.SURRENDERED else " under fire from"
    return f"{event.ship.name} {_FALLS.get(event.state, 'was lost')}{f'{cause} {event.by.name}' if event.by else ''}."
