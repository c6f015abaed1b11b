"""Filling in an order for power: its exact figures stand, and its preset shares out the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rules.core.state import Campaign
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.charts.charts import charts_of
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import bears, has_kinshaya_shields, rule_for
from rules.fasa.movement.geometry import Sight
from rules.fasa.movement.plot import AHEAD, in_phases
from rules.fasa.phases import Phases
from rules.fasa.power import allocation
from rules.fasa.power.charges import EPB_HEXES_A_POWER
from rules.fasa.power.state import Allocation, Arming, Power, PowerOrder, Preset
from rules.fasa.shields import primary_and_flanks
from rules.fasa.ship import FasaShip, Six, by_side

ENEMY_CLOSES = 6
"""Hexes by which an enemy is expected to come nearer in a turn."""
DEAD_AHEAD = Sight(distance=1, arc="f", quadrants=("f", "fs", "fp"), shields=(2,))


class _Shares(NamedTuple):
    """Of the ship's power, before any goes to weapons."""

    movement: float
    shields: float


SHARES: dict[Preset, _Shares] = {
    "attack": _Shares(0.27, 0.25),
    "defend": _Shares(0.17, 0.6),
    "run": _Shares(0.7, 0.3),
    "cloak": _Shares(0.55, 0.45),
}


@dataclass(frozen=True)
class PowerPlanner:
    """Shares out one ship's power for the coming turn."""

    campaign: Campaign
    fasa_ship: FasaShip
    power: Power
    phases: Phases
    order: PowerOrder

    @cached_property
    def fixed(self) -> Allocation:
        """The order's exact figures, less what is out of action."""
        return self._workable(self.order.figures(self.fasa_ship.design.cloak))

    @cached_property
    def budget(self) -> int:
        return allocation.available(self.fasa_ship, self.power)

    def _workable(self, plan: Allocation) -> Allocation:
        return allocation.workable(self.campaign.options, self.fasa_ship, self.power, plan, self.phases)

    def _whole_points(self, power: float) -> int:
        """The least power that buys as many movement points as this does."""
        cost, points = self.fasa_ship.design.movement_ratio
        return ceil(int(power) * points // cost * cost / points)

    def movement(self, plot: str, steered: bool) -> int:
        """A plot gets just what it needs, and a ship that is to stay where it is gets none."""
        spare, design = max(0, self.budget - self.fixed.cost), self.fasa_ship.design
        if self.order.movement is not None or not self.fasa_ship.can_manoeuvre:
            return max(0, min(self.fixed.movement, self.budget - self.fixed.cost + self.fixed.movement))
        share = SHARES[self.order.preset].movement * (self.budget - self.fixed.cloak) + design.movement_ratio[0] / 2
        usual = self._whole_points(min(share, spare)) * (steered or AHEAD in plot)
        enough = (power for power in range(usual, spare + 1) if in_phases(plot, design.movement_by_phase(power))[1])
        return next(enough, self._whole_points(spare))

    def plan(self, movement: int, sights: Sequence[Sight], steered: bool) -> Allocation:
        """`sights` are of the chief enemy, in each phase. Power that is over goes to shields, and then to speed."""
        sights, order = sights or [DEAD_AHEAD], self.order
        plan = self.fixed.replace(movement=self.fixed.movement if order.movement is not None else movement)
        share = round(SHARES[order.preset].shields * (self.budget - plan.cloak))
        plan = self._shielded(plan, sights, share, all_round=order.preset == "defend")
        plan = self._armed(plan, sights, bearing=True)
        plan = self._shielded(plan, sights, self.budget, all_round=order.preset == "defend")
        if min(each.distance for each in sights) <= ENEMY_CLOSES:
            plan = self._shielded(self._armed(plan, sights, bearing=False), sights, self.budget, all_round=True)
        if steered and order.movement is None and plan.cost < self.budget:
            plan = self._workable(plan.replace(movement=self._whole_points(plan.movement + self.budget - plan.cost)))
        return self._shielded(plan, sights, self.budget, all_round=True)

    def _shielded(self, plan: Allocation, sights: Sequence[Sight], most: int, all_round: bool) -> Allocation:
        if self.order.shields is not None:
            return plan
        power = max(0, min(most, self.budget - plan.cost + sum(plan.shields)))
        if not has_kinshaya_shields(self.campaign.options, self.fasa_ship.design):
            return plan.replace(shields=self._by_need(sights, power, all_round))
        if power < 3:
            return plan
        primary, limit = sights[0].shields[0], self.fasa_ship.design.most_shield_power
        middle = min(limit, power - 2 * max(1, power // 4))
        shields = primary_and_flanks(primary, min(limit, (power - middle) // 2), middle)
        return self._workable(plan.replace(shields=shields, primary=primary))

    def _by_need(self, sights: Sequence[Sight], power: int, all_round: bool) -> Six:
        """Most for the sides that will face the enemy, then for their flanks."""
        facing = {side for each in sights for side in each.shields}
        beside = {flank for side in facing for flank in flanks(side)}
        need = {side: 6 if side in facing else 2 if side in beside else int(all_round) for side in SIDES}
        given = {side: 0 for side in SIDES if need[side] and self.fasa_ship.can_raise(side)}
        for _ in range(power):
            if not (sides := [side for side in given if given[side] < self.fasa_ship.design.most_shield_power]):
                break
            given[max(sides, key=lambda side: need[side] / (given[side] + 1))] += 1
        return by_side(given.get(side, 0) for side in SIDES)

    def _armed(self, plan: Allocation, sights: Sequence[Sight], bearing: bool) -> Allocation:
        """Those weapons that will bear and reach, or else the others. Torpedoes are cheap, so go first."""
        if self.order.weapons is not None or self.order.preset == "cloak":
            return plan
        options, fasa_ship, left = self.campaign.options, self.fasa_ship, self.budget - plan.cost
        armed, nearest = {each.tag: each for each in plan.weapons}, min(each.distance for each in sights)
        for mount in sorted(fasa_ship.design.mounts, key=lambda mount: (mount.module == "edt", mount.sort == "beam")):
            if mount.tag in armed or (bearing and not self._will_bear(mount, sights)):
                continue
            power = fasa_ship.most_power(mount)
            if rule_for(options, mount) == "epb":
                power = min(power, nearest // EPB_HEXES_A_POWER + 1)
            idle = allocation.why_idle(options, fasa_ship, self.power, self.phases, mount)
            if not idle and (power := min(power, left)) >= allocation.least_power(options, fasa_ship, mount):
                modes = allocation.modes_of(options, mount)
                mode = next((mode for mode in modes if mode == sights[-1].arc), modes[0])
                armed[mount.tag], left = Arming(tag=mount.tag, power=power, mode=mode), left - power
        return plan.replace(weapons=tuple(armed[each.tag] for each in fasa_ship.design.mounts if each.tag in armed))

    def _will_bear(self, mount: Mount, sights: Sequence[Sight]) -> bool:
        reach, options = len(charts_of(self.campaign).firing.get(mount.chart, ())), self.campaign.options
        return any(s.distance <= reach + ENEMY_CLOSES and bears(options, mount, s.arc, s.quadrants) for s in sights)
