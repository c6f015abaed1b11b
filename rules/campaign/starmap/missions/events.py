"""Parties that are sent on away missions, and what becomes of them."""

from typing import Literal

from rules.campaign.news import News, SideRef
from rules.core.events import Event, Ref
from rules.core.model import Frozen, Subkind
from rules.officers.events import MedalWon


class MissionOdds(Frozen):
    chance: float
    bonus: int
    difficulty: int


class MissionRisk(Frozen):
    """Each officer's chances in 6, should the mission fail."""

    wound: int
    death: int


class PartyRecalled(News):
    kind: Literal["party-recalled"] = "party-recalled"
    ship: Ref


class PartyBriefed(News):
    kind: Literal["party-briefed"] = "party-briefed"
    ship: Ref
    party: tuple[Ref, ...]
    system: str
    mission: str
    odds: MissionOdds
    way: str | None = None

    def refs(self) -> set[Ref]:
        return set()


class PartySent(Event):
    kind: Literal["party-sent"] = "party-sent"
    briefing: PartyBriefed
    points: int
    risk: MissionRisk

    def refs(self) -> set[Ref]:
        return set()


class PartySentFor(Event):
    """For a ship's owner, when someone else has sent its party."""

    kind: Literal["party-sent-for"] = "party-sent-for"
    by: str
    ship: Ref


class PartyChanged(Event):
    kind: Literal["party-changed"] = "party-changed"
    ship: Ref
    mission: str
    briefing: PartyBriefed | None
    """None if nobody can go."""

    @property
    def is_quiet(self) -> bool:
        return True

    def refs(self) -> set[Ref]:
        return set()


class MissionPostponed(News):
    kind: Literal["mission-postponed"] = "mission-postponed"
    ship: Ref


class MissionCasualty(Frozen):
    officer: Ref
    fate: Literal["wounded", "killed", "came-back"]
    """One came back if an umpire has corrected their death."""


class MissionReport(News):
    kind: Literal["mission-report"] = "mission-report"
    mission: str
    ship: Ref
    side: SideRef
    party: tuple[Ref, ...]
    dice: tuple[int, ...]
    bonus: int
    difficulty: int
    outcome: str
    """From the mission's card."""
    points: int = 0
    """None are earned by a failure."""
    casualties: tuple[MissionCasualty, ...] = ()
    way: str | None = None
    trait: str = ""
    """Of the first of the party."""
    medals: tuple[MedalWon, ...] = ()


class LateReport(News):
    """A report that was kept back while it would have shown where its ship was."""

    kind: Literal["late-report"] = "late-report"
    report: Subkind[Event]
    week: int
