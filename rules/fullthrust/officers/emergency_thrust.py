"""The cost of emergency thrust to the ship."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.damage.hits import ResolveHits, ThresholdCheck
from rules.fullthrust.damage.threshold_checks import Threshold
from rules.fullthrust.officers.events import HullStrained
from rules.fullthrust.options import FullThrustOptions


class EmergencyThrustCost(Step):
    """What emergency thrust costs the ship: for each point, a die of hull damage or a card."""

    kind: Literal["strain"] = "strain"
    ship: int
    points: int

    def run(self, draft: Draft) -> Sequence[Step]:
        if not draft.get(Ship, self.ship).active:
            return ()
        if (
            draft.options.of(FullThrustOptions).thresholds == "cards"
            and draft.options.of(FullThrustOptions).emergency_thrust_cost == "card"
        ):
            return [ThresholdCheck(thresholds=(Threshold(ship=self.ship, by=None, strain=self.points),))]
        ship = draft.get(Ship, self.ship)
        dice = [draft.dice.die(f"emergency thrust: {ship.name}") for _ in range(self.points)]
        draft.emit(*(HullStrained(ship=ship.ref, die=die) for die in dice))
        return [
            ResolveHits(
                hits=(
                    Hit(
                        ship=ship.id,
                        by=None,
                        points=sum(dice),
                        pierce=sum(dice),
                        deep=sum(dice),
                        cause="emergency thrust",
                    ),
                )
            )
        ]
