"""The order that turns a ship's spare guns on fighters."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.teams import is_enemy
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.guns_on_groups import GUNS_ON_FIGHTERS, guns_of
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.table.geometry import within


def _foes(campaign: Campaign, ship: Ship) -> list[tuple[float, float]]:
    return [group.at for group in craft_in(campaign, ship.battle, "fighters") if is_enemy(campaign, ship, group.side)]


def _why_not(solver: FireSolver) -> str | None:
    if solver.ft_ship.design.edition is not Edition.FLEET_BOOK:
        return "only Fleet Book ships can"
    if not any(within(dist(at, solver.position.at), solver.reach) for at in _foes(solver.campaign, solver.ship)):
        return "none is in range"
    return None if solver.firecons and guns_of(solver) else "that takes a gun and a fire control"


class GunsOnFighters(Device):
    words = (GUNS_ON_FIGHTERS,)
    effect = "those that fire at no ship; each kills one on a 6"
    fired = True
    moments = ("fire",)

    def is_aboard(self, view: View, ship: Ship) -> bool:
        return bool(_foes(view, ship))

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        if cause := _why_not(context.solver):
            raise Refusal(f"{context.ship.name} cannot fire its guns on fighters: {cause}.")
        if context.use.tags:
            raise Refusal(f"`{GUNS_ON_FIGHTERS}` names no weapons: it takes all that fire at no ship.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        """They fire with the small craft, once it is known which groups are engaged."""

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [] if _why_not(solver) else [self.use()]
