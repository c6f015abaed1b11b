"""The order to raise a vapour shroud."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nsmallest
from math import dist

from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.craft.ordnance.plasma_bolt import BLAST, BOLT, expected_damage
from rules.fullthrust.defences.shroud import SHROUD, shrouded
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.table.geometry import within

ENEMIES_WEIGHED = 6
DRAWS = 0.5
"""The share of the fire that could reach a ship which the computer expects it to draw."""


class RaiseShroud(Device):
    words = ("shroud", "raise shroud")
    label = "Raise the shroud"
    effect = "screen 2 against beams and bolts; no fire this turn"
    types = (SHROUD,)
    moments = ("prepare",)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        text = "Shroud up: screen 2 against energy, and it cannot fire, launch or recover"
        context.for_this_turn(SHROUD, text, stops=("weapons", "point-defence", "launches"))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """When it spares more than its fire would do, and nothing is near that point defence should stop."""
        view, ship, screens = solver.campaign, solver.ship, solver.ft_ship.screens
        near = [craft for craft in craft_in(view, ship.battle) if within(dist(craft.at, solver.position.at), BLAST)]
        if any(craft.type != BOLT and is_enemy(view, ship, craft.side) for craft in near):
            return []
        nearest = nsmallest(ENEMIES_WEIGHED, enemies, key=solver.distance)
        strength = sum(craft.strength for craft in near if craft.type == BOLT)
        spared = expected_damage(strength, screens) - expected_damage(strength, 2)
        for shot in (shot for enemy in nearest for shot in FireSolver(view, enemy).shots(ship)):
            spared += DRAWS * (shot.expected - replace(shot, aim=shrouded(shot.aim, shot.battery.weapon)).expected)
        outgoing = max((sum(shot.expected for shot in solver.shots(enemy)) for enemy in nearest), default=0)
        launchers = (system for system in solver.ft_ship.working() if system.type.startswith(BOLT) or system.fighters)
        outgoing += sum(2 * system.spec.numbers.get("class", 1) for system in launchers)
        return [self.use()] if spared > outgoing + 0.5 else []
