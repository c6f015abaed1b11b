"""Which weapons a ship's fire orders have it fire in a phase, and at what."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.battle.maps.hexes import axial, shifted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.design.design import Mount
from rules.fasa.fire.solutions import Bearing, FasaShot
from rules.fasa.house_rules import bears, rule_for
from rules.fasa.movement.geometry import Pose, sight
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.order import FasaFireOrder, FasaOrder
from rules.fasa.phases import Phases
from rules.fasa.power.charges import discharge
from rules.fasa.power.state import Charge, Power
from rules.fasa.ship import FasaShip

TARGETS_AT_WILL = 12
"""How many of the nearest enemies are considered."""


@dataclass(frozen=True)
class DeclaredShot:
    bearing: Bearing
    shot: FasaShot
    sides: tuple[int, ...]
    """The target's shields that face the firer: two, if it lies on the line between them."""
    aim: str | None


@dataclass(frozen=True)
class FireControl:
    view: View
    ship: Ship
    fasa_ship: FasaShip
    order: FasaOrder
    phases: Phases
    poses: Sequence[Pose]
    """The ship's own: now, and as foreseen in each later phase."""
    is_down: Callable[[FasaPosition, tuple[int, ...]], bool]
    """Whether the ship can tell that these shields of an enemy are down."""
    penalty: int = 0
    """On this phase's shots."""
    enemies_move: bool = True
    """Whether each is expected to go on as in its latest phase."""
    _bearings: dict[tuple[int, int], Bearing] = field(default_factory=dict)

    def declare(self, power: Power) -> tuple[Power, list[DeclaredShot]]:
        """The shots, and the ship's power once they are fired. Nothing is changed or rolled."""
        shots = []
        for tag in [] if power.spent.cloak else [charge.tag for charge in power.charges]:
            mount = self.fasa_ship.design.mount(tag)
            while (charge := power.charge(tag)) and (declared := self._chosen(mount, charge)):
                try:
                    power, _ = discharge(self.view.options, power, mount, self.phases)
                except Refusal:
                    break
                shots.append(declared)
        return power, shots

    @cached_property
    def _at_will(self) -> list[FasaPosition]:
        enemies, lock = known_enemies(self.view, self.ship.battle), self.fasa_ship.lock
        found = enemies.by_id.get(lock.target) if lock else None
        in_sight = enemies.nearest(self.poses[0].at, TARGETS_AT_WILL, hidden=False)
        return [*in_sight, found] if found and found.hidden else in_sight

    @cached_property
    def _moments(self) -> list[Phases]:
        return [Phases(id=self.phases.id, turn=self.phases.turn, phase=self.phases.phase + n) for n in range(3)]

    def _targets(self, fire: FasaFireOrder) -> list[FasaPosition]:
        """Weapons whose target is out of the fight fire at will."""
        named = known_enemies(self.view, self.ship.battle).by_id.get(fire.target or 0)
        return [named] if named else self._at_will

    def _chosen(self, mount: Mount, charge: Charge) -> DeclaredShot | None:
        """A weapon waits while an order may yet give it a shot, and goes on to its next order if not."""
        for fire in self.order.fire_for(mount.tag):
            waiting = False
            for target in self._targets(fire):
                now, *later = self._shots(mount, charge, target)
                sides = sight(target.pose, self.poses[0].at).shields
                if now and self._is_time(fire, charge, target, sides, now, later):
                    aim = fire.aim if fire.target == target.id else None
                    return DeclaredShot(self._bearing(target, 0), now, sides, aim)
                waiting = waiting or any(later)
                if waiting and fire.when == "best":
                    break
            if waiting:
                break
        return None

    def _is_time(
        self,
        fire: FasaFireOrder,
        charge: Charge,
        target: FasaPosition,
        sides: tuple[int, ...],
        now: FasaShot,
        later: Sequence[FasaShot | None],
    ) -> bool:
        match fire.when:
            case "first":
                return True
            case "within":
                return self._bearing(target, 0).distance <= (fire.number or 0)
            case "phase":
                return self.phases.phase >= (fire.number or 0)
            case "shield-down":
                return fire.number in (None, *sides) and self.is_down(target, sides)
        two_phases = charge.left > charge.power and rule_for(self.view.options, now.mount) == "spiral_wave"
        return sum(shot.expected > now.expected for shot in later if shot) <= two_phases

    def _shots(self, mount: Mount, charge: Charge, target: FasaPosition) -> Iterator[FasaShot | None]:
        """Now, and in each later phase."""
        for n in range(len(self.poses)):
            bearing = self._bearing(target, n)
            try:
                in_arc = bears(self.view.options, mount, bearing.arc, bearing.quadrants)
                yield bearing.solve(mount, charge) if in_arc else None
            except Refusal:
                yield None

    def _bearing(self, target: FasaPosition, phases_on: int) -> Bearing:
        if (key := (target.id, phases_on)) not in self._bearings:
            (x, y), (from_x, from_y) = axial(target.at), axial((self.enemies_move and target.came_from) or target.at)
            seen = sight(self.poses[phases_on], shifted(target.at, (x - from_x) * phases_on, (y - from_y) * phases_on))
            self._bearings[key] = Bearing(
                self.view,
                self.fasa_ship,
                self.view.get(Ship, target.id),
                max(1, seen.distance),
                seen.arc,
                quadrants=seen.quadrants,
                penalty=0 if phases_on else self.penalty,
                moment=self._moments[phases_on],
            )
        return self._bearings[key]
