"""The rest of a ship's turn, as its own side can foresee it. Enemies are taken to stay where they are known to be."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.house_rules import has_kinshaya_shields
from rules.fasa.movement.geometry import Pose, sight
from rules.fasa.movement.helm import Waypoint, steer, waypoint_for
from rules.fasa.movement.plot import in_phases, path_of
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.order import FasaOrder
from rules.fasa.phases import ALLOCATION, Phases
from rules.fasa.power import allocation
from rules.fasa.power.presets import PowerPlanner
from rules.fasa.power.state import Allocation, Flip, Power, PowerOrder
from rules.fasa.shields import flipped
from rules.fasa.ship import FasaShip, Six


@dataclass(frozen=True)
class TurnForecast:
    """`view` is that of the ship's side. The phases to come are those after `done`, which is usually the present."""

    view: View
    ship: Ship
    order: FasaOrder
    done: int | None = None

    @cached_property
    def fasa_ship(self) -> FasaShip:
        return self.view.get(FasaShip, self.ship.id)

    @cached_property
    def position(self) -> FasaPosition:
        return self.view.get(FasaPosition, self.ship.id)

    @cached_property
    def phases(self) -> Phases:
        return self.view.get(Phases, self.ship.battle or 0)

    @cached_property
    def power_order(self) -> PowerOrder:
        return self.order.power or self.view.get(Power, self.ship.id).ordered

    @cached_property
    def planner(self) -> PowerPlanner:
        return PowerPlanner(
            self.view, self.fasa_ship, self.view.get(Power, self.ship.id), self.phases, self.power_order
        )

    @cached_property
    def waypoint(self) -> Waypoint | None:
        """None once its intent cannot be met."""
        with suppress(Refusal):
            return waypoint_for(self.view, self.ship, self.order.intent) if self.order.intent else None
        return None

    @cached_property
    def threat(self) -> FasaPosition | None:
        """The enemy that its orders name, or else the nearest."""
        enemies, intent = known_enemies(self.view, self.ship.battle), self.order.intent
        named = (*(fire.target for fire in self.order.fire), intent and intent.ship)
        chosen = [enemies.by_id[id] for id in named if id and id in enemies.by_id]
        return next(iter(chosen or enemies.nearest(self.position.at)), None)

    @cached_property
    def plan(self) -> Allocation:
        """The next allocation, before any shortage of power."""
        steered = self.order.intent is not None
        movement = self.planner.movement(self.order.plot, steered)
        poses = self._poses(self._legs(self.fasa_ship.design.movement_by_phase(movement)))
        return self.planner.plan(movement, [sight(p, self.threat.at) for p in poses] if self.threat else [], steered)

    @cached_property
    def power(self) -> Power:
        """With the turn's allocation carried out."""
        power = self.view.get(Power, self.ship.id)
        if self.phases.phase != ALLOCATION:
            return power
        return allocation.carried_out(self.view.options, self.fasa_ship, power.replace(plan=self.plan), self.phases)

    @cached_property
    def speed(self) -> int:
        """The movement points of the whole turn."""
        return sum(self.fasa_ship.design.movement_by_phase(self.power.spent.movement))

    @cached_property
    def points(self) -> tuple[int, ...]:
        """For each phase to come."""
        movement = self.power.spent.movement * self.fasa_ship.can_manoeuvre
        return self.fasa_ship.design.movement_by_phase(movement)[
            self.phases.phase if self.done is None else self.done :
        ]

    @cached_property
    def legs(self) -> list[str]:
        """The steps of each phase to come."""
        return self._legs(self.points)

    @cached_property
    def next_leg(self) -> str:
        return self._legs(self.points[:1])[0] if self.order.intent else self.legs[0]

    @cached_property
    def poses(self) -> list[Pose]:
        """Where each of those phases leaves it."""
        return self._poses(self.legs)

    @cached_property
    def last_shields(self) -> Six:
        """In phase 3, after a globe's flips, if no fire comes."""
        power = self.power
        for phase, pose in enumerate(self.poses, self.phases.phase + 1):
            if phase > 1 and (flip := self.flip_for(power, pose)):
                power = flipped(self.fasa_ship, power, flip, phase)
        return power.shields

    def flip_for(self, power: Power, pose: Pose) -> Flip | None:
        """By a globe's standing order, for a phase whose move ends at `pose`. The enemy has not yet moved."""
        if (flip := self.order.flip or power.flipping).off:
            return None
        if not has_kinshaya_shields(self.view.options, self.fasa_ship.design):
            return None
        side, enemies = flip.side, known_enemies(self.view, self.ship.battle)
        if side is None:
            named = enemies.by_id.get(flip.ship or 0)
            threats = [named] if named else enemies.nearest(pose.at, hidden=False)
            facing = sight(pose, threats[0].at).shields if threats else ()
            side = power.primary if power.primary in facing else next(filter(self.fasa_ship.can_raise, facing), None)
        return Flip(primary=side, split=flip.split) if side and (side != power.primary or flip.split) else None

    def _legs(self, points: Sequence[int]) -> list[str]:
        if not self.fasa_ship.can_manoeuvre:
            return [""] * len(points)
        if self.waypoint is None:
            return in_phases(self.order.plot, points)[0]
        legs, pose = [], self.position.pose
        for each in points:
            legs.append(steer(pose, each, self.waypoint))
            pose = path_of(pose, legs[-1])[-1]
        return legs

    def _poses(self, legs: Sequence[str]) -> list[Pose]:
        poses = [self.position.pose]
        for leg in legs:
            poses.append(path_of(poses[-1], leg)[-1])
        return poses[1:]
