"""Files loaded into a campaign, and the campaign as a file."""

from typing import Literal

from rules.core.events import Event


class ScenarioLoaded(Event):
    kind: Literal["scenario-loaded"] = "scenario-loaded"
    name: str
    briefing: str


class ScenarioOptionsSet(Event):
    kind: Literal["scenario-options-set"] = "scenario-options-set"
    options: tuple[tuple[str, str], ...]


class SymbolsLoaded(Event):
    kind: Literal["symbols-loaded"] = "symbols-loaded"
    symbols: tuple[str, ...]
    repeated: tuple[str, ...]


class EventDeckLoaded(Event):
    kind: Literal["event-deck-loaded"] = "event-deck-loaded"
    cards: int


class CultureLoaded(Event):
    kind: Literal["culture-loaded"] = "culture-loaded"
    name: str


class CampaignImported(Event):
    kind: Literal["campaign-imported"] = "campaign-imported"
    by: str
    name: str
    week: int


class CampaignRestored(Event):
    kind: Literal["campaign-restored"] = "campaign-restored"
    name: str
    week: int
    mentions: tuple[int, ...]


class FullExportTaken(Event):
    kind: Literal["full-export-taken"] = "full-export-taken"
    umpire: str


class CampaignErased(Event):
    kind: Literal["campaign-erased"] = "campaign-erased"
