"""Turning fire orders into shots, and choosing them well when the order is to fire at will."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.battle.teams import is_enemy
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.boarding.parties import LEADING
from rules.fullthrust.design.systems import DRIVE
from rules.fullthrust.fire.fire_control import best_channels, require_fire_controls
from rules.fullthrust.fire.kept_for_defence import is_kept
from rules.fullthrust.fire.solutions import Battery, FireSolver, Shot
from rules.fullthrust.order import FireOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of

CONCENTRATION = 1.3
"""How much better a target is for being under a friend's fire already, since damage counts by the row."""
OVERKILL = 1.4
HARMLESS = 0.4


class TargetValue(NamedTuple):
    points: int
    boxes: int
    armed: bool

    @classmethod
    def of(cls, ship: Ship, ft_ship: FullThrustShip) -> "TargetValue":
        return cls(ship.points, ft_ship.hull_left + ft_ship.armour_left, ft_ship.armed)

    def worth(self, planned: int) -> float:
        """Of a box of damage: most on a costly ship that is near its end, and little on one already doomed."""
        company = 0.1 if planned / 100 >= OVERKILL * self.boxes else CONCENTRATION if planned else 1
        return (self.points + 1) / self.boxes * company * (1 if self.armed else HARMLESS)


def vital_system(ft_ship: FullThrustShip) -> str | None:
    """What a needle beam aims at unless told: a lone fire control, else the drive, else the best that is left."""
    firecons = ft_ship.working("fire-control")
    if len(firecons) == 1:
        return firecons[0].tag
    best = max(ft_ship.working(), key=lambda system: (system.tag == DRIVE, system.spec.worth), default=None)
    return best.tag if best else None


def _aimed(solver: FireSolver, shots: Iterable[Shot], system: str | None) -> list[Shot]:
    def aimed(shot: Shot) -> Shot:
        theirs, weapon = solver.campaign.get(FullThrustShip, shot.target), shot.battery.weapon
        if system and weapon.may_aim_at(theirs.system(system)):
            return replace(shot, system=system)
        return replace(shot, system=vital_system(theirs)) if weapon.aims_at_systems else shot

    return [aimed(shot) if system or shot.battery.weapon.aims_at_systems else shot for shot in shots]


def _free(solver: FireSolver, given: Sequence[Shot]) -> list[Battery]:
    fired = {shot.battery.tag for shot in given}
    return [battery for battery in solver.batteries if battery.tag not in fired]


def volley_shots(solver: FireSolver, volley: FireOrder, given: Sequence[Shot]) -> list[Shot]:
    """The shots that one fire order adds to those given, or a refusal. With no weapon named, all that bear."""
    ship, target = solver.ship, solver.campaign.get(Ship, volley.target)
    if target.side == ship.side:
        raise Refusal(f"{target.name} is on your own side.")
    if not is_enemy(solver.campaign, ship, target.side):
        raise Refusal(f"{target.name} is an ally in this battle.")
    if hindrance := solver.why_unseen(target):
        raise Refusal(hindrance)
    free = _free(solver, given)
    for tag in volley.weapons:
        if tag not in (battery.tag for battery in free):
            fired = any(shot.battery.tag == tag for shot in given)
            raise Refusal(f"{tag} fires once a turn." if fired else f"{tag} of {ship.name} is out of action.")
    chosen = [battery for battery in free if battery.tag in volley.weapons or not volley.weapons]
    if volley.weapons and solver.ft_ship.design.power:
        shots = [shot for battery in chosen for shot in solver.shots(target, [battery])]
    else:
        shots = _aimed(solver, solver.shots(target, chosen), volley.system)
    bearing = {shot.battery.tag for shot in shots}
    missing = [battery for battery in chosen if battery.tag not in bearing]
    if missing and (volley.weapons or not shots):
        longest = max(missing, key=lambda battery: (solver.arc(target) in battery.arcs, battery.grade))
        raise Refusal(solver.why_no_shot(longest, target))
    if not shots:
        raise Refusal(f"{ship.name} has no weapon left to fire.")
    if not volley.weapons:
        shots = _unnamed(solver, target, shots, given)
    if volley.system and not any(shot.system for shot in shots):
        theirs = solver.campaign.get(FullThrustShip, target.id).design.systems
        for battery in (shot.battery for shot in shots if any(map(shot.battery.weapon.may_aim_at, theirs))):
            raise Refusal(f"{battery.tag} does nothing to {volley.system}. Aim at a drive, fire control or screen.")
    require_fire_controls(solver, [*given, *shots])
    return shots


def _unnamed(solver: FireSolver, target: Ship, shots: list[Shot], given: Sequence[Shot]) -> list[Shot]:
    """Which of the weapons that bear fire, when the order names none."""
    if all(_waits_to_be_named(solver, shot.battery) for shot in shots):
        raise Refusal(f"Only transporters of {solver.ship.name} bear. To send marines, write `board {target.name}`.")
    shots = [shot for shot in shots if not _waits_to_be_named(solver, shot.battery)]
    shots = [shot for shot in shots if not (_is_held(solver, shot) or _wastes_biomass(solver, shot))] or shots
    return best_channels(solver, [(shot, shot.expected) for shot in shots], given) or shots


def _waits_to_be_named(solver: FireSolver, battery: Battery) -> bool:
    return battery.weapon.sends_crew and not solver.ft_ship.active(LEADING)


def _is_held(solver: FireSolver, shot: Shot) -> bool:
    return is_kept(solver, shot) or shot.battery.weapon.holds_back(solver.campaign, solver.ship, shot.target)


def _wastes_biomass(solver: FireSolver, shot: Shot) -> bool:
    living = solver.ft_ship.design.power and not shot.battery.weapon.pooled
    return bool(living) and not shot.battery.weapon.worth_spending(shot.aim, shot.dice)


def worth_firing(solver: FireSolver, shot: Shot) -> bool:
    """Whether a ship that chooses its own shots would use the weapon on this."""
    wasted = not shot.battery.weapon.worth_spending(shot.aim, shot.dice)
    return not (wasted or _is_held(solver, shot))


def at_will(
    solver: FireSolver, targets: Iterable[Ship], planned: Counter[int], given: Sequence[Shot] = (), boards: bool = True
) -> list[Shot]:
    """The best legal use of the weapons and fire controls that are left.

    `planned` is the damage that the side already expects to do to each ship, in hundredths of a box. Only the computer
    `boards` unasked.
    """
    used = {shot.battery.source for shot in given}
    used.update(battery.source for battery in solver.batteries if not boards and _waits_to_be_named(solver, battery))
    free, options = [battery for battery in solver.batteries if battery.source not in used], []
    for target in targets:
        shots = [shot for shot in solver.shots(target, free) if worth_firing(solver, shot)]
        if shots and not solver.why_unseen(target):
            # Unless it is told to, no ship spends civilians' lives on a base that its fire can barely reach.
            ground = ground_of(solver.campaign, target)
            if shots[0].aim.buried and ground and ground.splash_limit is not None:
                shots = [shot for shot in shots if shot.battery.weapon.only_at_bases]
            worth = TargetValue.of(target, solver.campaign.get(FullThrustShip, target.id)).worth(planned[target.id])
            options += [(shot, shot.expected * worth) for shot in _aimed(solver, shots, None)]
    return best_channels(solver, options, given)


def plan(planned: Counter[int], shots: Iterable[Shot]) -> None:
    for shot in shots:
        planned[shot.target] += round(100 * shot.expected)
