"""Narrowing a fleet of enemies to the few that fire at will could choose, without working out a shot at each."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import dist, inf

from rules.battle.maps.map_view import Point
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.defences.registry import defences_of
from rules.fullthrust.fire.allocation import TargetValue
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import screens_against
from rules.fullthrust.table.geometry import arc_of, bearing, within
from rules.fullthrust.table.positions import Position


@dataclass(frozen=True)
class Candidate:
    """What is the same about a target for every ship that might fire on it."""

    ship: Ship
    at: Point
    prize: TargetValue
    cover: Hashable
    """Ships with the same cover take the same damage from the same shot."""


def candidates(campaign: Campaign, ships: Iterable[Ship]) -> list[Candidate]:
    found = []
    for ship in ships:
        ft_ship, there = campaign.get(FullThrustShip, ship.id), campaign.get(Position, ship.id)
        defences = defences_of(campaign, ship)
        in_a_bubble = any(defence.is_bubble for defence, _ in defences)
        unlike_any_other = there.surface or there.hidden_by or ft_ship.active("wave-gun") or in_a_bubble
        cover = ship.ref if unlike_any_other else (screens_against(campaign, ship, there.at), defences)
        found.append(Candidate(ship, there.at, TargetValue.of(ship, ft_ship), cover))
    return found


def shortlist(
    solver: FireSolver, targets: Sequence[Candidate], planned: Counter[int], given: Sequence[Shot] = ()
) -> list[Ship]:
    """Few weapons do better from further off. So a target is left out if another in its arc, with the same cover,
    is as near and worth more; unless it is fired on already, and so needs no fire control."""
    at, facing, edition = solver.position.at, solver.position.facing, solver.ft_ship.design.edition
    kept = {shot.target for shot in given}
    each = any(battery.weapon.weighs_each_target for battery in solver.batteries)
    nearest: dict[tuple[str, Hashable], float] = {}
    for target in sorted(targets, key=lambda target: -target.prize.worth(planned.get(target.ship.id, 0))):
        if within(distance := dist(at, target.at), solver.reach):
            sort = arc_of(bearing(at, facing, target.at), edition), target.ship.id if each else target.cover
            if distance < nearest.get(sort, inf) and not solver.why_unseen(target.ship):
                nearest[sort] = distance
                kept.add(target.ship.id)
    return [target.ship for target in targets if target.ship.id in kept]
