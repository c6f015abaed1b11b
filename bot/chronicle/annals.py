"""The journal's events, sorted into weeks and battles. Nothing gets in that its reader may not see."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.battle.chart import Chart
from rules.battle.events import BattleClosed, BattleOpened, Charted, ShipFell, TurnBegan, TurnFought
from rules.campaign.events import CampaignClosed, Gazette
from rules.campaign.scenarios import BRIEFING
from rules.campaign.starmap.charts import Dispatch, Mapped, StarChart
from rules.campaign.talk import Announce
from rules.core.events import Event, Notice, Speech
from rules.core.journal import Entry
from rules.core.state import View
from rules.officers.events import Died
from rules.starcruiser.referee.plotting import HexChart, Plotted


@dataclass
class Week:
    gazette: Gazette | None = None
    chart: StarChart | None = None
    dispatch: list[str] = field(default_factory=list)
    briefings: list[str] = field(default_factory=list)
    announcements: list[str] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)


@dataclass
class Fight:
    week: int = 0
    turn: int = 1
    opened: BattleOpened | None = None
    closed: BattleClosed | None = None
    chart: Chart | HexChart | None = None
    moments: list[tuple[int, ShipFell | Died | Speech]] = field(default_factory=list)
    """Each with its turn."""


class Annals:
    def __init__(self, view: View) -> None:
        self.view = view
        self.weeks: defaultdict[int, Week] = defaultdict(Week)
        self.fights: defaultdict[int, Fight] = defaultdict(Fight)
        self.ending: CampaignClosed | None = None
        self.final_chart: StarChart | None = None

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
                    self.ending = event if self.view.charter.closed else None
                case Mapped() if ended:
                    self.final_chart = event.chart if self.view.charter.closed else None
                case BattleOpened():
                    battle = event.battle
                    self.fights[battle] = Fight(week=entry.week, opened=event)
                case BattleClosed():
                    self.fights[event.battle or battle or 0].closed = event
                    battle = None
                case Notice() if isinstance(entry.command, Announce):
                    self.weeks[entry.week].announcements.append(event.text)
                case _ if not (battle and self._in_battle(self.fights[battle], event)):
                    self._in_week(entry.week, event)

    def _in_battle(self, fight: Fight, event: Event) -> bool:
        """Whether the event was the battle's to keep."""
        match event:
            case TurnBegan() | TurnFought():
                fight.turn = event.turn
            case Charted() | Plotted():
                fight.chart = event.chart
            case ShipFell() | Died() | Speech(text=str()):
                fight.moments.append((fight.turn, event))
            case _:
                return False
        return True

    def _in_week(self, week: int, event: Event) -> None:
        match event:
            case Gazette():
                self.weeks[event.week].gazette = event
            case Dispatch():
                self.weeks[event.chart.week].chart = event.chart
                self.weeks[event.chart.week].dispatch += event.lines
            case Mapped():
                self.weeks[event.chart.week].chart = self.weeks[event.chart.week].chart or event.chart
            case Notice() if event.text.startswith(BRIEFING):
                self.weeks[week].briefings.append(event.text.removeprefix(BRIEFING))
            case Speech(text=str()):
                self.weeks[week].speeches.append(event)
