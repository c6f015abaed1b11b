"""A turn's EMP hits on each ship, which become tests of its systems once the damage has landed."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.fullthrust.damage.hits import ThresholdCheck
from rules.fullthrust.damage.threshold_checks import Threshold
from rules.fullthrust.fire.attack_rolls import Attack
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.later.emp_projector import EmpProjector

LEAST_NEED = 4


class EmpTests(Step):
    kind: Literal["emp-tests"] = "emp-tests"
    ship: int
    by: int
    aims: tuple[str | None, ...]
    """For each hit, the system that it was aimed at."""
    rows_before: int

    def run(self, draft: Draft) -> Sequence[Step]:
        rows = draft.get(FullThrustShip, self.ship).rows_filled - self.rows_before
        need = max(1, max(LEAST_NEED, 7 - len(self.aims)) - rows)
        return [ThresholdCheck(thresholds=(Threshold(ship=self.ship, by=self.by, shock=need, tests=self.aims),))]


def emp_tests(draft: Draft, attacks: Iterable[Attack]) -> list[Step]:
    """For attacks that have been rolled, before their damage. The first ship to hit has the credit."""
    hits = [
        (attack, shot.system)
        for attack in attacks
        for shot, marks in attack.marks
        if isinstance(shot.battery.weapon, EmpProjector)
        for _ in range(marks)
    ]
    return [
        EmpTests(
            ship=ship,
            by=own[0][0].ship.id,
            aims=tuple(system for _, system in own),
            rows_before=draft.get(FullThrustShip, ship).rows_filled,
        )
        for ship, own in grouped(hits, lambda hit: hit[0].target.id).items()
    ]
