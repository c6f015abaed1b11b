"""What happens in any battle."""

from typing import Literal

from pydantic import AwareDatetime

from rules.battle.battle import Deed
from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.core.ships import State


class Force(Frozen):
    side: str
    ships: tuple[Ref, ...]
    points: int


class BattleOpened(Event):
    kind: Literal["battle-opened"] = "battle-opened"
    battle: int
    name: str
    forces: tuple[Force, ...]
    calls: tuple[int, ...]


class Reported(Event):
    """Marks a player's report from the table, which can be taken back if the opponent agrees."""

    kind: Literal["reported"] = "reported"


class Question(Frozen):
    number: int
    ship: Ref
    action: str
    label: str
    price: int
    payer: str


class DecisionAsked(Event):
    kind: Literal["decision-asked"] = "decision-asked"
    decision: int
    player: int
    due: AwareDatetime
    questions: tuple[Question, ...]


class ShipFell(Event):
    kind: Literal["ship-fell"] = "ship-fell"
    ship: Ref
    state: State
    by: Ref | None = None


class PointsEarned(Event):
    kind: Literal["points-earned"] = "points-earned"
    ship: Ref
    points: int
    why: str
    pool: int


class TurnBegan(Event):
    kind: Literal["turn-began"] = "turn-began"
    name: str
    turn: int


class Outcome(Frozen):
    ship: Ref
    side: str
    state: State
    condition: str
    earned: int = 0
    prize_of: str | None = None


class BattleClosed(Event):
    kind: Literal["battle-closed"] = "battle-closed"
    name: str
    turns: int
    winner: str | None
    outcomes: tuple[Outcome, ...]
    deeds: tuple[Deed, ...]
