"""How `cadet` and `captain` choose where to go: each system worth having gets the force that it needs, best first."""

from collections.abc import Iterator, Mapping, Sequence

from rules.campaign.starmap.ai.estimate import Estimate
from rules.campaign.starmap.ai.groups import TaskGroup
from rules.core.grouping import grouped

BOLDEST, WARIEST = 0.9, 1.3
"""The strength that `captain` wants against each point of the enemy's. Its mood each week lies between the two."""


class CaptainsAims:
    def __init__(self, estimate: Estimate, garrisons: Mapping[str, float]) -> None:
        """`garrisons` is the strength that cannot leave each system."""
        self._estimate, self._garrisons = estimate, garrisons
        self._caution = BOLDEST + (WARIEST - BOLDEST) * estimate.random("mood")

    def choose(self, groups: Sequence[TaskGroup]) -> Iterator[tuple[TaskGroup, str]]:
        """What is left over joins the force that is in most danger."""
        estimate = self._estimate
        aims = [name for name in estimate.systems if name not in estimate.contested and self._worth(name)]
        rally: tuple[float, str] | None = None
        while ports := grouped(groups, lambda group: group.system):
            if not (plans := [(aim, force) for aim in aims if (force := self._force_for(aim, ports))]):
                break
            aim, force = max(plans, key=lambda plan: self._appeal(*plan))
            aims.remove(aim)
            groups = [group for group in groups if group not in force]
            rally = max(filter(None, (rally, (estimate.danger(aim), aim))))
            yield from ((group, aim) for group in force)
        for group in groups:
            yield group, self._spare(group, rally[1] if rally else group.system)

    def _spare(self, group: TaskGroup, rally: str) -> str:
        return rally if self._estimate.distance(group.system, rally) <= self._estimate.moves_left else group.system

    def _worth(self, name: str) -> float:
        """What there is to win there, or to lose. A system taken from an enemy counts on both sides of the score.

        One of the leader's counts for more.
        """
        estimate = self._estimate
        if name in estimate.held:
            system, threatened = estimate.systems[name], estimate.danger(name) > self._garrisons.get(name, 0)
            return estimate.value(name) if threatened and (system.value or system.yard) else 0
        if name in estimate.at_peace:
            return 0
        weight = 3 if name in estimate.leaders else 2 if estimate.holders[name] else 1
        return estimate.value(name) * weight + estimate.look(name)

    def _force_for(self, aim: str, ports: dict[str, list[TaskGroup]]) -> list[TaskGroup] | None:
        """Ships that would arrive together: all within a lane of it, or all from one system."""
        estimate = self._estimate
        origins = sorted(ports, key=lambda name: (estimate.distance(name, aim), estimate.random(name)))
        close = [group for name in origins if estimate.distance(name, aim) <= 1 for group in ports[name]]
        farther = [] if aim in estimate.held else [ports[name] for name in origins]
        for pool in filter(None, (close, *farther)):
            if max(1, estimate.distance(pool[0].system, aim)) > estimate.moves_left:
                continue
            way = estimate.routes[pool[0].system][aim] or (aim,)
            enemy = max(estimate.danger(way[0]), *(estimate.enemy[name] for name in way))
            need = self._caution * enemy - self._garrisons.get(way[0], 0)
            force: list[TaskGroup] = []
            for group in sorted(pool, key=lambda group: group.strength, reverse=need > 0):
                force.append(group)
                if (need := need - group.strength) <= 0:
                    return force
        return None

    def _appeal(self, aim: str, force: Sequence[TaskGroup]) -> float:
        weeks = max(1, *(self._estimate.distance(group.system, aim) for group in force))
        return self._worth(aim) / weeks**2 * (1 + self._estimate.random(aim) / 2)


class CadetsAims(CaptainsAims):
    """It goes for one of an enemy's systems in a week at most, and never for a home. It gathers no fleet."""

    def __init__(self, estimate: Estimate, garrisons: Mapping[str, float]) -> None:
        super().__init__(estimate, garrisons)
        homes = {home.system for home in estimate.star_map.homes}
        theirs = (name for name in estimate.in_sight - homes - estimate.at_peace if estimate.holders[name])
        self._target = min(sorted(theirs), key=estimate.random, default=None)

    def _spare(self, group: TaskGroup, rally: str) -> str:
        return group.system

    def _worth(self, name: str) -> float:
        holder = self._estimate.holders[name]
        if holder == self._estimate.side:
            return super()._worth(name)
        return self._estimate.value(name) if not holder or name == self._target else 0
