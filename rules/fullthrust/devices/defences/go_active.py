"""Giving up the second level of stealth, to aim at any range."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.defences.stealth import ACTIVE, FIELD, MOST_STEALTH, PASSIVE, passive_stealth
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import Effect, FullThrustShip
from rules.fullthrust.table.geometry import within

ENEMIES_WEIGHED = 6


def _has_full_stealth(ft_ship: FullThrustShip) -> bool:
    return passive_stealth(ft_ship) == MOST_STEALTH


def _should_be_active(solver: FireSolver, enemies: Sequence[Ship]) -> bool:
    """When all that it could hit is too far off to aim at."""
    nearest = nsmallest(ENEMIES_WEIGHED, enemies, key=solver.distance)
    in_reach = [solver.distance(enemy) for enemy in nearest if solver.shots(enemy)]
    return bool(in_reach) and not within(in_reach[0], PASSIVE)


class _Emissions(Device):
    moments = ("prepare",)
    active: bool
    """What it makes the ship."""

    def is_aboard(self, view: View, ship: Ship) -> bool:
        design = view.get(FullThrustShip, ship.id).design
        return design.stealth + sum(system.type == FIELD for system in design.systems) >= MOST_STEALTH

    def check(self, context: DeviceContext) -> None:
        if bool(context.ft_ship.active(ACTIVE)) == self.active:
            raise Refusal(f"{context.ship.name} is {'active' if self.active else 'passive'} already.")
        if self.active and not _has_full_stealth(context.ft_ship):
            raise Refusal(f"{context.ship.name} has no need: only stealth {MOST_STEALTH} limits a ship's aim.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        effect = Effect(id=ACTIVE, text=f"Gone active: stealth 1 at most, and it aims beyond {PASSIVE} MU")
        context.draft.put(context.ft_ship.having(effect) if self.active else context.ft_ship.without(ACTIVE))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        if bool(solver.ft_ship.active(ACTIVE)) == self.active or not _has_full_stealth(solver.ft_ship):
            return []
        return [self.use()] if _should_be_active(solver, enemies) == self.active else []


class GoActive(_Emissions):
    words = ("go active",)
    effect = f"aims beyond {PASSIVE} MU, at stealth 1, until it goes passive"
    active = True


class GoPassive(_Emissions):
    words = ("go passive",)
    effect = f"stealth 2 again, and aims only to {PASSIVE} MU"
    active = False
