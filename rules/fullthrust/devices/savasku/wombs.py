"""The order to grow drones, and the wombs' work at the end of each turn."""

from collections.abc import Iterable, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft, craft_of
from rules.fullthrust.design.power import WOMB, Split
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Upkeep
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.savasku.drones import COST, GROW, empty_wombs, grow, wombs_to_fill
from rules.fullthrust.ship import FullThrustShip

GROWS_BETWEEN = 18, 72
"""MU from the nearest enemy. Any closer, the computer wants the power for its stingers."""


class GrowDrones(Device):
    words = (GROW, "grow")
    effect = f"{COST['biomass']} biomass and {COST['power']} power; they launch from next turn"
    types = (WOMB,)
    moments = ("fire",)

    def check(self, context: DeviceContext) -> None:
        ft_ship, name = context.ft_ship, context.ship.name
        context.systems()
        empty = empty_wombs(context.draft, context.ship)
        if not empty or set(context.use.tags) - set(empty):
            raise Refusal(f"{name} has no empty womb for that: each has one group at a time.")
        groups = len(wombs_to_fill(context.draft, context.ship, context.order))
        if ft_ship.hull_left <= groups * COST["biomass"]:
            raise Refusal(f"A group takes {COST['biomass']} biomass, and {name} has {ft_ship.hull_left}.")
        plan = ft_ship.budget.plan
        power = ft_ship.pools.repair if ft_ship.pools else plan.repair if isinstance(plan, Split) else ft_ship.power
        if power < groups * COST["power"]:
            raise Refusal(f"A group takes {COST['power']} from the repair pool, and {name} has {power} for that.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for tag in wombs_to_fill(context.draft, context.ship, FullThrustOrder(uses=(context.use,))):
            grow(context.draft, context.ship, tag)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """While it would keep two thirds of its biomass."""
        ft_ship, nearest = solver.ft_ship, min(map(solver.distance, enemies), default=0)
        spare = (ft_ship.hull_left - 2 * ft_ship.design.hull // 3) // COST["biomass"]
        wanted = spare > 0 and GROWS_BETWEEN[0] < nearest <= GROWS_BETWEEN[1]
        return [self.use()] if wanted and empty_wombs(solver.campaign, solver.ship) else []


class LostWombs(Upkeep):
    """Drones die in a womb that is knocked out."""

    def work(self, draft: Draft, ship: Ship) -> Iterable[Hit]:
        ft_ship = draft.get(FullThrustShip, ship.id)
        for group in craft_of(draft, ship, "fighters") if ft_ship.design.power and ft_ship.lost else ():
            if group.aboard and group.tag in ft_ship.lost:
                draft.drop(Craft, group.id)
        return ()
