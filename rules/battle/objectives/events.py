"""An objective being set, and goals being met."""

from typing import Literal

from rules.battle.objectives.objective import Deed
from rules.core.events import Event, Ref
from rules.core.model import Frozen


class RoleGiven(Frozen):
    side: str
    role: str
    line: str
    head_start: int
    """With the worth of whatever it protects."""


class ObjectiveSet(Event):
    kind: Literal["objective-set"] = "objective-set"
    name: str
    roles: tuple[RoleGiven, ...]
    last_turn: int


class GoalScored(Event):
    kind: Literal["goal-scored"] = "goal-scored"
    side: str
    do: Deed
    place: str
    ships: tuple[Ref, ...]
    points: int
    """By how much it raised the side's goals' points, in whole numbers."""


class ObjectivesLoaded(Event):
    kind: Literal["objectives-loaded"] = "objectives-loaded"
    names: tuple[str, ...]
