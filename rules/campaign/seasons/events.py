"""What is told of a season's story, and of the next one."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen


class StartingFleet(Frozen):
    side: str
    veterans: tuple[Ref, ...]
    new_ships: int
    officers: int
    """Those who come from the last season."""
    allowance: int


class SeasonCarriedOver(Event):
    kind: Literal["season-carried-over"] = "season-carried-over"
    after: str
    points: int
    """What every side starts with, in ships and allowance."""
    fleets: tuple[StartingFleet, ...]


class ChroniclePosted(Event):
    kind: Literal["chronicle-posted"] = "chronicle-posted"
    by: str
