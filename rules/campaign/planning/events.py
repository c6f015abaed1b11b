"""Setting up, as the channel hears of it."""

from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event, Ref


class SeasonBeingPlanned(Event):
    kind: Literal["season-being-planned"] = "season-being-planned"
    name: str
    umpire: str
    schedule: str


class Invited(Event):
    kind: Literal["invited"] = "invited"
    seats: tuple[tuple[int, str], ...]
    """Each side's id and name."""
    due: AwareDatetime | None
    """The end of a season's first week."""
    battle: bool = False
    """Whether one opens when every seat is taken."""
    allowance: int = 0
    """If any side has its fleet to buy."""


class FleetBought(Event):
    kind: Literal["fleet-bought"] = "fleet-bought"
    side: str
    ships: tuple[Ref, ...]
    designs: tuple[str, ...]
    points: int
