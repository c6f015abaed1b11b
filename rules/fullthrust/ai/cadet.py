"""The computer for a first battle. Each ship takes on an enemy of its own size, so its fire is spread."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import cycle

from rules.core.ships import Ship
from rules.fullthrust import phases
from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.ai.mission import move_for
from rules.fullthrust.ai.movement import MovementAI
from rules.fullthrust.ai.player import Captain
from rules.fullthrust.fire.allocation import at_will
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.table.movement import Move
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.vector_movement import VectorMovement

TARGETS_TRIED = 6


class Cadet(Captain):
    @cached_property
    def _opponents(self) -> dict[int, Ship]:
        """The costliest takes the enemy's costliest, and so on down."""
        ours, theirs = (
            sorted((each.ship for each in fleet), key=lambda ship: -ship.points)
            for fleet in (self._situation.friends, self._situation.enemies)
        )
        return {ship.id: enemy for ship, enemy in zip(ours, cycle(theirs))}

    def _aim(self, solvers: Sequence[FireSolver]) -> Mapping[int, Sequence[Shot]]:
        return {solver.ship.id: self._shots(solver) for solver in solvers}

    def _shots(self, solver: FireSolver) -> list[Shot]:
        """At its opponent, or else the nearest that it can."""
        targets = filter(None, (self._opponents.get(solver.ship.id), *self._nearest(solver, TARGETS_TRIED)))
        volleys = (at_will(solver, [enemy], Counter()) for enemy in targets)
        return next(filter(None, volleys), [])

    def _move(self, solver: FireSolver) -> Move:
        moved = self._call.asks == phases.LATE_MOVES
        helmsman = Helmsman(self._view, solver.ship, moved)
        if goal := self._situation.mission.destination(solver.ship):
            return move_for(goal, helmsman)
        if solver.batteries and (opponent := self._opponents.get(solver.ship.id)):
            helm = move_limits(self._view, solver.ship)
            if isinstance(helm, VectorMovement):  # merely to close on it, it would turn its guns away to brake
                return MovementAI(self._situation, solver, [opponent], moved).best(helm)
            return helmsman.close_on(opponent) or super()._move(solver)
        return super()._move(solver)

    def _spends(self, solver: FireSolver, shots: Sequence[Shot]) -> Iterator[OrderedAction]:
        """Its officers only react, and tend the injured."""
        return self._cures(solver)
