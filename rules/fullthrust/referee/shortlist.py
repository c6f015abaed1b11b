"""Narrowing a fleet of enemies to the few that fire at will could choose, without working out a shot at each."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import dist, inf

from rules.battle.chart import Point
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.referee.geometry import arc_of, bearing, within
from rules.fullthrust.referee.gunnery import Gunner, Shot
from rules.fullthrust.referee.surroundings import screens_against
from rules.fullthrust.referee.targeting import Prize
from rules.fullthrust.referee.theatre import Position
from rules.fullthrust.vessel import Vessel


@dataclass(frozen=True)
class Quarry:
    """What is the same about a target for every ship that might fire on it."""

    ship: Ship
    at: Point
    prize: Prize
    cover: Hashable
    """Ships with the same cover take the same damage from the same shot."""


def quarries(campaign: Campaign, ships: Iterable[Ship]) -> list[Quarry]:
    found = []
    for ship in ships:
        vessel, there = campaign.get(Vessel, ship.id), campaign.get(Position, ship.id)
        unlike_any_other = there.surface or there.hidden_by or vessel.active("wave-gun")
        cover = ship.ref if unlike_any_other else screens_against(campaign, ship, there.at)
        found.append(Quarry(ship, there.at, Prize.of(ship, vessel), cover))
    return found


def shortlist(
    gunner: Gunner, targets: Sequence[Quarry], planned: Counter[int], given: Sequence[Shot] = ()
) -> list[Ship]:
    """No weapon does better from further off. So a target is left out if another in its arc, with the same cover,
    is as near and worth more; unless it is fired on already, and so needs no fire control."""
    at, course, edition = gunner.position.at, gunner.position.course, gunner.vessel.design.edition
    kept = {shot.target for shot in given}
    nearest: dict[tuple[str, Hashable], float] = {}
    for target in sorted(targets, key=lambda target: -target.prize.worth(planned.get(target.ship.id, 0))):
        if within(distance := dist(at, target.at), gunner.reach):
            sort = arc_of(bearing(at, course, target.at), edition), target.cover
            if distance < nearest.get(sort, inf) and not gunner.why_unseen(target.ship):
                nearest[sort] = distance
                kept.add(target.ship.id)
    return [target.ship for target in targets if target.ship.id in kept]
