"""The computer at its best, which plans the fire, moves and actions of its whole fleet together."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rules.fullthrust.ai.fire_plan import FirePlan
from rules.fullthrust.ai.player import Captain
from rules.fullthrust.ai.spending import Spending
from rules.fullthrust.ai.squadron import Squadron, squadrons
from rules.fullthrust.fire.allocation import plan
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.table.movement import Move

BOLD, USUAL, WARY = 0.75, 1.15, 1.4
"""How much a loss weighs against a like gain."""
LAST_TURNS = 4


class Admiral(Captain):
    _fire: FirePlan

    def _aim(self, gunners: Sequence[FireSolver]) -> Mapping[int, Sequence[Shot]]:
        self._fire = FirePlan(self._situation, gunners)
        for shots in self._fire.shots.values():
            plan(self._planned, shots)
        return self._fire.shots

    def _moves(self, gunners: Sequence[FireSolver]) -> Mapping[int, Move]:
        """A ship with a nova cannon or a wave gun must point it, and so steers for itself."""
        alone = [gunner for gunner in gunners if gunner.ft_ship.working("nova-cannon", "wave-gun")]
        moves = dict(super()._moves(alone))
        doomed = {id: self._fire.prospects[id].destroyed(damage) for id, damage in self._fire.damage.items()}
        for squadron in squadrons([gunner for gunner in gunners if gunner.ship.id not in moves]):
            moves |= Squadron(self._situation, squadron, doomed, self._caution).moves()
        return moves

    @property
    def _caution(self) -> float:
        """As time runs out, the side that is ahead keeps its lead, and the other must fight."""
        situation = self._situation
        if situation.turns_left > LAST_TURNS:
            return USUAL
        return WARY if situation.lead > 0 else BOLD

    @cached_property
    def _spending(self) -> Spending:
        return Spending(self._situation, self._fire)

    def _spends(self, gunner: FireSolver, shots: Sequence[Shot]) -> Iterator[OrderedAction]:
        yield from self._cures(gunner)
        yield from self._spending.spends(gunner)
