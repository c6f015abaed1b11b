"""The journal's events, sorted into weeks and battles. Nothing gets in that its reader may not see."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.battle.events import BattleClosed, BattleOpened, Charted, ShipFell, TurnBegan, TurnFought
from rules.battle.map_view import MapView
from rules.campaign import gazette_sections
from rules.campaign.chat import Announce
from rules.campaign.events import CampaignClosed, Gazette, Placing
from rules.campaign.files.scenarios import BRIEFING
from rules.campaign.gazette import losses, losses_in_brief, standing_record
from rules.campaign.starmap.map_view import Dispatch, Mapped, StarMapView
from rules.campaign.starmap.missions.away_missions import corrected
from rules.core.events import Event, Notice, Speech
from rules.core.journal import Entry
from rules.core.participants import Side
from rules.core.state import View
from rules.officers.events import Died
from rules.officers.officer import Officer, ServiceLine
from rules.starcruiser.map_view import HexMapView, Plotted


@dataclass
class Week:
    gazette: Gazette | None = None
    chart: StarMapView | None = None
    dispatch: list[str] = field(default_factory=list)
    briefings: list[str] = field(default_factory=list)
    announcements: list[str] = field(default_factory=list)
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
                case Notice() if isinstance(entry.command, Announce):
                    self.weeks[entry.week].announcements.append(event.text)
                case _ if not (battle and self._in_battle(self.fights[battle], event)):
                    self._in_week(entry.week, event)

    def _in_battle(self, fight: BattleHistory, event: Event) -> bool:
        """Whether the event was the battle's to keep."""
        match event:
            case TurnBegan() | TurnFought():
                fight.turn = event.turn
            case Charted() | Plotted():
                fight.chart = event.chart
            case Died() if not self._stands(event):
                pass
            case ShipFell() | Died() | Speech(text=str()):
                fight.moments.append((fight.turn, event))
            case _:
                return False
        return True

    def _stands(self, death: Died) -> bool:
        """Whether no umpire has corrected it."""
        officer = self.view.find(Officer, death.officer.id)
        return officer is None or any(line.text == f"{death.cause}." for line in standing_record(officer))

    def _renamed(self, standings: Sequence[Placing]) -> tuple[Placing, ...]:
        """Each side under the name that it has now. Older gazettes have no ids, but only one name may be strange."""
        sides = {side.id: side.name for side in self.view.all(Side)}
        missing = [name for name in sides.values() if all(placing.side != name for placing in standings)]
        strange = [placing.side for placing in standings if placing.side not in sides.values()]
        guess = dict(zip(strange, missing[:1], strict=True)) if len(strange) == 1 and missing else {}
        return tuple(p.replace(side=sides.get(p.side_id or 0) or guess.get(p.side, p.side)) for p in standings)

    def _as_it_stands(self, gazette: Gazette) -> Gazette:
        """Its losses are read afresh from the records if one of its deaths has since been corrected."""
        sections = tuple(each.replace(lines=self._corrected(each.lines)) for each in gazette.sections)
        if any(death.week == gazette.week for _, death in self._undone_deaths):
            lines = tuple((losses_in_brief if gazette.season else losses)(self.view, gazette.week))
            sections = tuple(
                each.replace(lines=lines) if each.title == gazette_sections.LOSSES else each for each in sections
            )
        return gazette.replace(sections=sections, standings=self._renamed(gazette.standings))

    def _corrected(self, lines: Iterable[str]) -> tuple[str, ...]:
        """Less the deaths on missions, and a dispatch's notices of deaths, that have since been corrected."""
        officers = [officer for officer, _ in self._undone_deaths]
        kept = (line for line in lines if not any(o.name in line and d.text in line for o, d in self._undone_deaths))
        return tuple(corrected(line, officers) for line in kept)

    @cached_property
    def _undone_deaths(self) -> list[tuple[Officer, ServiceLine]]:
        deaths = ((o, line) for o in self.view.all(Officer) for line in o.service if line.mark == "death")
        return [(officer, line) for officer, line in deaths if line not in standing_record(officer)]

    def _in_week(self, week: int, event: Event) -> None:
        match event:
            case Gazette():
                self.weeks[event.week].gazette = self._as_it_stands(event)
            case Dispatch():
                self.weeks[event.chart.week].chart = event.chart
                self.weeks[event.chart.week].dispatch += self._corrected(event.lines)
            case Mapped():
                self.weeks[event.chart.week].chart = self.weeks[event.chart.week].chart or event.chart
            case Notice() if event.text.startswith(BRIEFING):
                self.weeks[week].briefings.append(event.text.removeprefix(BRIEFING))
            case Speech(text=str()):
                self.weeks[week].speeches.append(event)
