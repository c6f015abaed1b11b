"""The smallest forces that the computer moves: a ship with an FTL drive, and whatever it has in tow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.campaign.starmap.ai.estimate import Estimate
from rules.campaign.starmap.movement.ftl_and_tugs import mobility_of, stranded
from rules.campaign.starmap.records import ShipLocation
from rules.core.grouping import grouped
from rules.core.ships import Ship


@dataclass(frozen=True, eq=False)
class TaskGroup:
    system: str
    strength: float
    ships: tuple[ShipLocation, ...] = ()
    """None for an enemy's."""


def task_groups(estimate: Estimate, ships: Sequence[ShipLocation], use_tugs: bool) -> list[TaskGroup]:
    """A tug takes the heaviest ships that it has room for. Those in no group cannot move."""
    view, groups = estimate.view, []
    loads = [location for location in ships if use_tugs and not mobility_of(view, location.id).ftl]
    loads.sort(key=lambda location: -view.get(Ship, location.id).mass)
    for leader in (location for location in ships if mobility_of(view, location.id).ftl):
        members = [leader]
        for load in [load for load in loads if load.system == leader.system]:
            if not stranded(view, [*members, load]):
                members.append(load)
                loads.remove(load)
        strength = sum(estimate.strength(location.id) for location in members)
        groups.append(TaskGroup(leader.system, strength, tuple(members)))
    return groups


def merged(groups: Sequence[TaskGroup], most: int) -> Iterator[TaskGroup]:
    """No more than this many in any system."""
    for system, there in grouped(groups, lambda group: group.system).items():
        for part in (there[n::most] for n in range(min(most, len(there)))):
            ships = tuple(location for group in part for location in group.ships)
            yield TaskGroup(system, sum(group.strength for group in part), ships)


def errands(
    estimate: Estimate, groups: Sequence[TaskGroup], fixed: Sequence[ShipLocation]
) -> Iterator[tuple[TaskGroup, str]]:
    """Each empty tug fetches the nearest ship that it can tow, from where that has nothing to defend."""
    idle = [location for location in fixed if not estimate.danger(location.system)]
    for tug in (group for group in groups if len(group.ships) == 1):
        near = (load for load in idle if load.system in estimate.routes[tug.system])
        loads = [load for load in near if not stranded(estimate.view, [*tug.ships, load])]
        load = min(loads, key=lambda load: estimate.distance(tug.system, load.system), default=None)
        if load and estimate.distance(tug.system, load.system) + 1 < estimate.moves_left:
            idle.remove(load)
            yield tug, load.system
