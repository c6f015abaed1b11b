"""How battles are opened, conceded and cut short."""

from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event
from rules.core.model import Frozen


class FightingOver(Event):
    """At a table, where the losers may still have shots to report."""

    kind: Literal["fighting-over"] = "fighting-over"
    name: str
    at: AwareDatetime


class Conceded(Event):
    kind: Literal["conceded"] = "conceded"
    side: str
    name: str
    at_once: bool


class DecisionsDefaulted(Event):
    kind: Literal["decisions-defaulted"] = "decisions-defaulted"
    name: str
    why: Literal["umpire", "deadline"]


class ScenarioSetupUsed(Event):
    kind: Literal["scenario-setup-used"] = "scenario-setup-used"
    scenario: str


class LeftToTheTable(Event):
    """For an umpire who gave no kind, and got a table battle that the bot could have refereed."""

    kind: Literal["left-to-the-table"] = "left-to-the-table"


class Challengers(Frozen):
    """What one side brings."""

    side: str
    ships: tuple[str, ...]
    points: int


class Challenged(Event):
    kind: Literal["challenged"] = "challenged"
    forces: tuple[Challengers, Challengers]
    """The challenger's first."""
    refereed: bool
    scenario: str | None
    accepted_by_computer: bool = False
    objective: str = ""
    their_line: str = ""
    """What the objective asks of the side that is challenged."""
