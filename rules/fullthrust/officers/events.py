"""What officers do in a Full Thrust battle."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.fullthrust.design.systems import Edition
from rules.officers.events import ActionPaid

Obstacle = Literal[
    "refused", "one-die", "no-attack", "no-shot", "screens-enough", "no-beams", "same-move", "same-move-late"
]


class ActionResult(Frozen):
    """What an action changed. Each action fills in the fields that concern it."""

    firer: Ref | None = None
    patient: Ref | None = None
    battery: str | None = None
    beam_class: int | None = None
    boost: str | None = None
    """What a boost gives a weapon that is no beam, in its row's words."""
    edition: Edition | None = None
    dice: int | None = None
    screens: int | None = None
    thrust: int | None = None
    turn_limit: int | None = None
    body_size: str | None = None


class OfficerActed(Event):
    kind: Literal["officer-acted"] = "officer-acted"
    ship: Ref
    paid: ActionPaid
    result: ActionResult


class ActionNotSpent(Event):
    """An ordered action that had become impossible, or would have changed nothing."""

    kind: Literal["action-not-spent"] = "action-not-spent"
    ship: Ref
    action: str
    """As it was ordered, which may be a shorthand."""
    why: Obstacle
    firer: str | None = None
    battery: str | None = None
    refusal: str | None = None


class AttackEvaded(Event):
    """For the firer's side, when the action itself is hidden from it."""

    kind: Literal["attack-evaded"] = "attack-evaded"
    ship: Ref
    firer: Ref


class HullStrained(Event):
    """By one point of emergency thrust. The die is the damage."""

    kind: Literal["hull-strained"] = "hull-strained"
    ship: Ref
    die: int
