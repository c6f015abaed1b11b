"""The orders to cloak and to uncloak."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.sensors.cloaking import expose, vanish
from rules.fullthrust.ship import CLOAK
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.towing import towed_by

CLOAKS = ("basic-cloak", "enhanced-cloak", "superior-cloak")
POUNCE = 16
"""The computer closes under cloak, and drops it when it expects to end this near an enemy."""


def _next_range(solver: FireSolver, enemies: Sequence[Ship]) -> float | None:
    places = (solver.campaign.get(Position, enemy.id).motion.holding_on() for enemy in enemies)
    return min((dist(solver.position.motion.holding_on(), at) for at in places), default=None)


class Cloak(Device):
    """It goes up after the ship has fired and before it moves."""

    words = ("cloak",)
    effect = "hides it after it fires; no weapons while cloaked"
    types = CLOAKS
    moments = ("before-move",)

    def check(self, context: DeviceContext) -> None:
        context.systems()
        position = context.position
        if context.ft_ship.active(CLOAK):
            raise Refusal(f"{context.ship.name} is already cloaked, and stays so until it is ordered to `uncloak`.")
        in_tow = position.towed_by or towed_by(context.draft, context.ship)
        if position.orbit or position.surface or in_tow or position.jumps_on or context.order.jump:
            raise Refusal("A ship cannot cloak in orbit, on the ground, in a tow or in a jump: each tells where it is.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        vanish(context.draft, context.ship)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [self.use()] if (_next_range(solver, enemies) or 0) > POUNCE * 1.5 else []


class Uncloak(Device):
    """It drops at the end of the move, so the ship can fire next turn."""

    words = ("uncloak", "decloak")
    effect = "after the move, so it can fire next turn"
    types = CLOAKS
    moments = ("after-move",)

    def check(self, context: DeviceContext) -> None:
        if not context.ft_ship.active(CLOAK):
            raise Refusal(f"{context.ship.name} is not cloaked.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        expose(context.draft, context.ship, "uncloaks")

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [self.use()] if (_next_range(solver, enemies) or 0) <= POUNCE else []
