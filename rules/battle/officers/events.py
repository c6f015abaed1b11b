"""What officers do in a battle of any game."""

from typing import Literal

from rules.battle.events import Reaction
from rules.battle.officers.game_rules import Measure
from rules.core.events import Event, Ref
from rules.officers.events import ActionPaid


class HailNotMade(Event):
    kind: Literal["hail-not-made"] = "hail-not-made"
    ship: Ref
    target: str
    refusal: str


class Hailed(Event):
    kind: Literal["hailed"] = "hailed"
    ship: Ref
    target: Ref
    paid: ActionPaid
    rows: int
    die: int
    need: int
    measure: Measure = "rows"


class HailedByAnother(Event):
    """For the owner of a ship that a teammate or an umpire had demand a surrender."""

    kind: Literal["hailed-by-another"] = "hailed-by-another"
    by: str
    ship: Ref
    target: str


class ActionSpentByAnother(Event):
    kind: Literal["action-spent-by-another"] = "action-spent-by-another"
    by: str
    ship: Ref
    action: str


class ActionUsed(Event):
    """One whose effect is in its row of data, under this game."""

    kind: Literal["action-used"] = "action-used"
    ship: Ref
    game: str
    paid: ActionPaid
    firer: Ref | None = None
    patient: Ref | None = None


class ActionDropped(Event):
    """An ordered action that had become impossible."""

    kind: Literal["action-dropped"] = "action-dropped"
    ship: Ref
    action: str
    refusal: str


class SaveSystem(Reaction):
    kind: Literal["save-system-reaction"] = "save-system-reaction"
    tag: str
    system: str


class AvoidHit(Reaction):
    kind: Literal["avoid-damage-reaction"] = "avoid-damage-reaction"
    points: int
    firer: str


class SaveLife(Reaction):
    kind: Literal["save-life-reaction"] = "save-life-reaction"
    officer: str
