"""What happens to the campaign as a whole."""

from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event, Ref
from rules.core.model import Frozen, Subkind


class CampaignOpened(Event):
    kind: Literal["campaign-opened"] = "campaign-opened"
    name: str
    umpire: str
    schedule: str
    due: AwareDatetime
    after: str | None = None
    """The season whose players it keeps."""


class CrewMember(Frozen):
    post: str
    officer: Ref
    points: int


class Commissioned(Event):
    kind: Literal["commissioned"] = "commissioned"
    ship: Ref
    side: str
    design: str
    points: int
    condition: str
    crew: tuple[CrewMember, ...]
    pool: int = 0
    berths: int = 0
    allowance_left: int | None = None
    """Given if that was too little for a new crew, so that the reserve provided one."""


class ImportedDesign(Frozen):
    name: str
    points: int
    remarks: tuple[str, ...]


class DesignsImported(Event):
    kind: Literal["designs-imported"] = "designs-imported"
    by: str
    designs: tuple[ImportedDesign, ...]
    built: bool = False
    """In the workshop."""


class Proposed(Event):
    kind: Literal["proposed"] = "proposed"
    proposal: int
    request: Subkind[Event]
    details: tuple[str, ...] = ()
    motion: str
    """The kind of what would be done."""
    due: AwareDatetime
    mentions: tuple[int, ...]


class Undone(Event):
    kind: Literal["undone"] = "undone"
    by: str
    entries: tuple[str, ...]


class Owed(Frozen):
    player: int
    name: str
    chores: tuple[str, ...]
    asked: tuple[str, ...] = ()
    """Those of the chores that a post of their own has asked for."""


class Reminded(Event):
    kind: Literal["reminded"] = "reminded"
    week: int
    due: AwareDatetime
    owed: tuple[Owed, ...]


class Placing(Frozen):
    side: str
    side_id: int | None = None
    victory_points: int
    won: int
    drawn: int
    lost: int
    ships: int
    fleet_points: int

    @property
    def score(self) -> tuple[int, ...]:
        """Victory points, then battles won and drawn, then the strength of the fleet."""
        return self.victory_points, self.won, self.drawn, self.fleet_points


class CampaignClosed(Event):
    kind: Literal["campaign-closed"] = "campaign-closed"
    name: str
    weeks: int
    standings: tuple[Placing, ...]
    verdict: Subkind[Event] | None = None
    """Who won, if it was a season."""
    honours: tuple[Subkind[Event], ...] = ()

    def refs(self) -> set[Ref]:
        """It is in no one ship's or officer's log."""
        return set()
