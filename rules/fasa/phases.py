"""Where a battle stands in its turn, and the damage that is still to come.

A tick counts a battle's phases from 1, so phase 1 of turn 2 is tick 4.
"""

from typing import Literal

from rules.battle.battle import Battle, ships_in
from rules.core.draft import Draft
from rules.core.model import Frozen, Record
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.design.design import GAME

PHASES = 3
ALLOCATION = 0
Delayed = Literal["lingering plasma", "pulse torpedo"]


class DelayedDamage(Frozen):
    tick: int
    ship: int
    by: int | None
    side: int
    points: int
    what: Delayed


Act = Literal["allocated", "engaged", "scanned", "asked", "repaired", "aimed", "failed to aim"]
"""Something that a ship may do only so often in a phase or a turn, or that rules out something else."""


class TurnAction(Frozen):
    ship: int
    phase: int
    what: Act


class Phases(Record):
    """The id is the battle's."""

    kind: Literal["fasa-phases"] = "fasa-phases"
    turn: int = 1
    phase: int = ALLOCATION
    pending: tuple[DelayedDamage, ...] = ()
    done: tuple[TurnAction, ...] = ()
    """This turn's."""
    last_shot: int | None = None
    """In a refereed battle, the latest turn in which anything fired."""

    @property
    def tick(self) -> int:
        return (self.turn - 1) * PHASES + self.phase

    @property
    def shown(self) -> str:
        return f"turn {self.turn}, {f'phase {self.phase}' if self.phase else 'power allocation'}"

    @property
    def allocating_for(self) -> int:
        return self.turn + (self.phase != ALLOCATION)

    def times(self, ship: int, what: Act, all_turn: bool = False) -> int:
        return sum((act.ship, act.what) == (ship, what) for act in self.done if all_turn or act.phase == self.phase)


def moment(tick: int) -> str:
    turn, phase = divmod(tick - 1, PHASES)
    return f"turn {turn + 1}, phase {phase + 1}"


def phases_of(campaign: Campaign, battle: Battle) -> Phases:
    phases = campaign.find(Phases, battle.id)
    if phases is None:
        raise Refusal(f"That is a FASA rule, and {battle.name} has no FASA ship.")
    return phases


def fighting(campaign: Campaign, battle: int) -> list[Ship]:
    return [ship for ship in ships_in(campaign, campaign.get(Battle, battle)) if ship.game == GAME and ship.active]


def current_phase(draft: Draft) -> Phases:
    return draft.get(Phases, draft.battle or 0)


def in_a_phase(draft: Draft, deed: str) -> Phases:
    if (phases := current_phase(draft)).phase == ALLOCATION:
        way = "" if draft.get(Battle, phases.id).refereed else " `/battle next` begins phase 1."
        raise Refusal(f"It is {phases.shown}, and {deed} in phases 1 to 3.{way}")
    return phases


def record_action(draft: Draft, ship: int, what: Act) -> None:
    phases = current_phase(draft)
    draft.update(phases, done=(*phases.done, TurnAction(ship=ship, phase=phases.phase, what=what)))


def delay_damage(draft: Draft, *dues: DelayedDamage) -> None:
    phases = current_phase(draft)
    draft.update(phases, pending=(*phases.pending, *(due for due in dues if due.points)))
