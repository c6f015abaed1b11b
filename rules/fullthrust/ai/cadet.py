"""The computer for a first battle. Each ship makes for the nearest enemy and fires at it, with no plan between them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.fullthrust import phases
from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.ai.player import Captain
from rules.fullthrust.fire.allocation import at_will
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.table.movement import Move

TARGETS_TRIED = 6


class Cadet(Captain):
    def _aim(self, gunners: Sequence[FireSolver]) -> Mapping[int, Sequence[Shot]]:
        return {gunner.ship.id: self._at_the_nearest(gunner) for gunner in gunners}

    def _at_the_nearest(self, gunner: FireSolver) -> list[Shot]:
        volleys = (at_will(gunner, [enemy], Counter()) for enemy in self._nearest(gunner, TARGETS_TRIED))
        return next(filter(None, volleys), [])

    def _move(self, gunner: FireSolver) -> Move:
        if gunner.batteries and (nearest := self._nearest(gunner, 1)):
            helmsman = Helmsman(self._view, gunner.ship, self._call.asks == phases.LATE_MOVES)
            if move := helmsman.close_on(nearest[0]):
                return move
        return super()._move(gunner)

    def _spends(self, gunner: FireSolver, shots: Sequence[Shot]) -> Iterator[OrderedAction]:
        """Its officers only react, and tend the injured."""
        return self._cures(gunner)
