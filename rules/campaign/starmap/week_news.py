"""The star map's news in the weekly turn, and as the season ends."""

from typing import Literal

from rules.campaign.fleet.events import OfficerPosted
from rules.campaign.news import News, SideRef
from rules.core.events import Event, Ref
from rules.core.model import Frozen


class SystemsScored(News):
    kind: Literal["systems-scored"] = "systems-scored"
    side: SideRef
    planets: int
    points: int
    from_missions: int


class SystemsPaid(News):
    kind: Literal["systems-paid"] = "systems-paid"
    points: int
    supply: int


class LeadTaken(News):
    kind: Literal["lead-taken"] = "lead-taken"
    side: SideRef
    former: SideRef | None


class WeeksLeft(News):
    kind: Literal["weeks-left"] = "weeks-left"
    weeks: int
    target: int | None


class SeasonWon(News):
    kind: Literal["season-won"] = "season-won"
    winners: tuple[SideRef, ...]
    points: int
    runner_up: int
    """The next side's points."""


class OfficerHonoured(News):
    kind: Literal["officer-honoured"] = "officer-honoured"
    honour: Literal["best", "most-honoured", "senior-dead"]
    officer: Ref
    side: SideRef
    number: int
    """Their points, their honours, or all the season's dead."""


class ShipOfTheSeason(News):
    kind: Literal["ship-of-season"] = "ship-of-season"
    ship: Ref
    side: SideRef
    battles: int


class CostliestBattle(News):
    kind: Literal["costliest-battle"] = "costliest-battle"
    battle: int
    name: str
    ships_lost: int


class SystemTaken(Frozen):
    system: str
    former: SideRef | None


class SystemsTaken(News):
    kind: Literal["systems-taken"] = "systems-taken"
    side: SideRef
    systems: tuple[SystemTaken, ...]


class MapRevealed(News):
    kind: Literal["map-revealed"] = "map-revealed"


class LaunchFailed(News):
    kind: Literal["launch-failed"] = "launch-failed"
    name: str
    yard: str
    refunded: bool
    """If not, it waits for a battle at the yard to end."""
    wrecked: bool = False
    """Or else for the yard to be repaired."""


class ShipLaunched(News):
    kind: Literal["ship-launched"] = "ship-launched"
    ship: Ref
    design: str
    yard: str
    officers: int
    berths: int


class PostsFilled(News):
    kind: Literal["posts-filled"] = "posts-filled"
    ship: Ref
    postings: tuple[OfficerPosted, ...]


class TwinRenamed(Event):
    kind: Literal["twin-renamed"] = "twin-renamed"
    was: str
    now: str

    @property
    def is_quiet(self) -> bool:
        return True
