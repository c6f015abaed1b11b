"""The journal's events, sorted into weeks and battles. Nothing gets in that its reader may not see."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.chronicle.corrections import CorrectedDeaths
from bot.messages.news.text import NewsLine
from rules.battle.events import BattleClosed, BattleOpened, ShipFell, TurnBegan, TurnFought
from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.map_events import MapEvent
from rules.battle.maps.map_view import MapView
from rules.campaign.chat import Announce, Announced
from rules.campaign.events import CampaignClosed, Placing
from rules.campaign.files.events import ScenarioLoaded
from rules.campaign.news import Gazette
from rules.campaign.starmap.map_view import Dispatch, Mapped, StarMapView
from rules.core.events import Event, Notice, Speech
from rules.core.journal import Entry
from rules.core.participants import Side
from rules.core.state import View
from rules.officers.events import Died


@dataclass
class Week:
    gazette: Gazette | None = None
    chart: StarMapView | None = None
    dispatch: list[Event] = field(default_factory=list)
    briefings: list[str] = field(default_factory=list)
    announcements: list[NewsLine] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)


@dataclass
class BattleHistory:
    week: int = 0
    turn: int = 1
    opened: BattleOpened | None = None
    closed: BattleClosed | None = None
    chart: MapView | HexMapView | None = None
    moments: list[tuple[int, ShipFell | Died | Speech]] = field(default_factory=list)
    """Each with its turn."""


class Timeline:
    def __init__(self, view: View) -> None:
        self.view = view
        self._corrected = CorrectedDeaths(view)
        self.weeks: defaultdict[int, Week] = defaultdict(Week)
        self.fights: defaultdict[int, BattleHistory] = defaultdict(BattleHistory)
        self.ending: CampaignClosed | None = None
        self.final_chart: StarMapView | None = None

    def read(self, entries: Iterable[Entry]) -> None:
        """Oldest first, and in as many parts as is convenient."""
        for entry in entries:
            if not entry.undone:
                self._read(entry, [event for event in entry.events if event.seen_by(self.view.user, self.view.side)])

    def _read(self, entry: Entry, events: list[Event]) -> None:
        battle, ended = entry.concerns or entry.battle, False
        for event in events:
            match event:
                case CampaignClosed():
                    ended = True
                    # An import opens a closed campaign again.
                    self.ending = (
                        event.replace(standings=self._renamed(event.standings)) if self.view.info.closed else None
                    )
                case Mapped() if ended:
                    self.final_chart = event.chart if self.view.info.closed else None
                case BattleOpened():
                    battle = event.battle
                    self.fights[battle] = BattleHistory(week=entry.week, opened=event)
                case BattleClosed():
                    self.fights[event.battle or battle or 0].closed = event
                    battle = None
                case Announced():
                    self.weeks[entry.week].announcements.append(
                        NewsLine(None, f"From umpire {event.umpire}: {event.text}")
                    )
                case Notice() if isinstance(entry.command, Announce):
                    self.weeks[entry.week].announcements.append(NewsLine(None, event.text))
                case _ if not (battle and self._in_battle(self.fights[battle], event)):
                    self._in_week(entry.week, event)

    def _in_battle(self, fight: BattleHistory, event: Event) -> bool:
        """Whether the event was the battle's to keep."""
        match event:
            case TurnBegan() | TurnFought():
                fight.turn = event.turn
            case _ if isinstance(event, MapEvent):
                fight.chart = event.chart
            case Died() if not self._corrected.stands(event):
                pass
            case ShipFell() | Died() | Speech(text=str()):
                fight.moments.append((fight.turn, event))
            case _:
                return False
        return True

    def _renamed(self, standings: Sequence[Placing]) -> tuple[Placing, ...]:
        """Each side with its id and the name that it has now.

        The oldest gazettes stored no ids, so theirs are found by name; one name that has gone is the one that is new.
        """
        names = {side.id: side.name for side in self.view.all(Side)}
        ids = {name: id for id, name in names.items()}
        new = [id for id, name in names.items() if all(placing.side != name for placing in standings)]
        gone = [placing.side for placing in standings if placing.side not in ids]
        ids |= {gone[0]: new[0]} if len(gone) == 1 and new else {}
        placings = (placing.replace(side_id=placing.side_id or ids.get(placing.side)) for placing in standings)
        return tuple(placing.replace(side=names.get(placing.side_id or 0, placing.side)) for placing in placings)

    def _in_week(self, week: int, event: Event) -> None:
        match event:
            case Gazette():
                gazette = self._corrected.gazette(event)
                self.weeks[event.week].gazette = gazette.replace(standings=self._renamed(event.standings))
            case Dispatch():
                self.weeks[event.chart.week].chart = event.chart
                self.weeks[event.chart.week].dispatch += self._corrected.items(event.lines)
            case Mapped():
                self.weeks[event.chart.week].chart = self.weeks[event.chart.week].chart or event.chart
            case ScenarioLoaded():
                self.weeks[week].briefings.append(f"{event.name}. {event.briefing}".strip())
            case Speech(text=str()):
                self.weeks[week].speeches.append(event)
