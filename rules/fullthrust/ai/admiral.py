"""The computer at its best, which plans the fire, moves and actions of its whole fleet together."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rules.fullthrust.ai.fire_plan import FirePlan
from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.ai.player import Captain
from rules.fullthrust.ai.spending import Spending
from rules.fullthrust.ai.squadron import SquadronHelm, squadrons
from rules.fullthrust.ai.strength import firepower, is_crippled
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.devices.cloak import CLOAKS
from rules.fullthrust.fire.allocation import plan
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.order import FullThrustOrder, OrderedAction
from rules.fullthrust.ship import CLOAK
from rules.fullthrust.table.movement import Move

BOLD, USUAL, WARY = 0.75, 1.15, 1.4
"""How much a loss weighs against a like gain."""
LAST_TURNS = 4
SPARE = 0.15
"""The share of its firepower that a fleet will give up to save a ship."""


class Admiral(Captain):
    _fire: FirePlan

    def _aim(self, solvers: Sequence[FireSolver]) -> Mapping[int, Sequence[Shot]]:
        self._fire = FirePlan(self._situation, solvers)
        for shots in self._fire.shots.values():
            plan(self._planned, shots)
        return self._fire.shots

    def _moves(self, solvers: Sequence[FireSolver]) -> Mapping[int, Move]:
        """A ship with a nova cannon or a wave gun must point it, and so steers for itself."""
        alone = [solver for solver in solvers if solver.ft_ship.working("nova-cannon", "wave-gun")]
        moves = dict(super()._moves(alone))
        doomed = {id: self._fire.prospects[id].destroyed(damage) for id, damage in self._fire.damage.items()}
        for squadron in squadrons([solver for solver in solvers if solver.ship.id not in moves]):
            moves |= SquadronHelm(self._situation, squadron, doomed, self._caution).moves()
        return moves

    def _should_leave(self, solver: FireSolver) -> bool:
        """A cripple jumps out when it safely can, if the fleet can spare its guns."""
        if super()._should_leave(solver):
            return True
        situation = self._situation
        if not (is_crippled(solver) and solver.ft_ship.can_jump) or situation.mission.errand(solver.ship):
            return False
        spare = firepower(solver) < SPARE * sum(map(firepower, situation.friends))
        return spare and situation.turns_left > 0 and Helmsman(self._view, solver.ship).can_jump_safely()

    def _with_devices(self, solver: FireSolver, order: FullThrustOrder) -> FullThrustOrder:
        """A cripple that can cloak does, and stays so while any friend is fit to fight."""
        order = super()._with_devices(solver, order)
        if not (is_crippled(solver) and solver.ft_ship.working(*CLOAKS)) or all(
            map(is_crippled, self._situation.friends)
        ):
            return order
        uses = tuple(use for use in order.uses if use.word not in ("cloak", "uncloak"))
        hide = () if solver.ft_ship.active(CLOAK) else (DEVICES["cloak"].use(),)
        return order.replace(uses=(*uses, *hide))

    @property
    def _caution(self) -> float:
        """As time runs out, the side that is ahead keeps its lead and the other must fight. A stand-off is broken."""
        situation = self._situation
        if situation.turns_left <= LAST_TURNS:
            return WARY if situation.lead > 0 else BOLD
        waiting = not self._has_fired and situation.lead <= 0 and situation.battle.turn > 1
        return BOLD if waiting else USUAL

    @property
    def _has_fired(self) -> bool:
        """In this turn."""
        return bool(self._fire.damage) or any(each.position.fired for each in self._situation.friends)

    @cached_property
    def _spending(self) -> Spending:
        return Spending(self._situation, self._fire)

    def _spends(self, solver: FireSolver, shots: Sequence[Shot]) -> Iterator[OrderedAction]:
        yield from self._cures(solver)
        yield from self._spending.spends(solver)
