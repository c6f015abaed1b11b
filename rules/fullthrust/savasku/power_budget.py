"""What a living ship's power can buy: thrust, screens and a jump."""

from typing import NamedTuple

from rules.fullthrust.design.construction import mass_of_node, percent
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.power import Pools, Preset, Split, sharing_rules, thrust_cost, thrust_for
from rules.fullthrust.design.systems import System
from rules.fullthrust.screens import screen_level


class PowerBudget(NamedTuple):
    design: FullThrustDesign
    power: int
    """From the generators that still work."""
    plan: Preset | Split
    pools: Pools | None
    drive_hits: int
    screen_nodes: int
    """Those that still work."""

    @property
    def jump_cost(self) -> int:
        return percent(10, self.design.mass)

    def cost_of_thrust(self, thrust: int) -> int:
        return thrust_cost(self.design.mass, thrust, self.drive_hits > 0)

    def thrust_for(self, power: int) -> int:
        has_drive = self.design.thrust and self.drive_hits < 2
        return thrust_for(self.design.mass, power, self.drive_hits > 0) if has_drive else 0

    @property
    def bought_thrust(self) -> int:
        """What the movement pool buys; or until that is filled, the most that the plan allows."""
        if self.pools and self.pools.move is not None:
            return self.thrust_for(self.pools.move)
        if isinstance(self.plan, Split):
            return self.thrust_for(min(self.plan.move, self.power))
        share = max(self.cost_of_thrust(1), int(self.plan.move * self.power))
        return min(self.plan.thrust, self.thrust_for(min(share, self.power)))

    def screens_for(self, power: int) -> int:
        """The level of screens that this much power raises."""
        return screen_level(self.design.edition, min(self.screen_nodes, power // self._cost_of_a_screen), 0)

    def screen_power(self, most: int) -> int:
        """How much of this power the screens can use."""
        return self.screens_for(most) * self._cost_of_a_screen

    @property
    def _cost_of_a_screen(self) -> int:
        return mass_of_node(self.design, System.of("screen-node"))

    @property
    def usual_split(self) -> Split:
        """For as long as the ship's orders are not known."""
        if isinstance(self.plan, Split):
            return self.plan.cut_to(self.power)
        move = self.cost_of_thrust(min(self.bought_thrust, sharing_rules().cruise))
        return Split(move, 0, self.screen_power(self.power - move) * self.plan.screens).cut_to(self.power)
