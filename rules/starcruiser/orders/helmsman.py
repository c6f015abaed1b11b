"""A plain helmsman, who turns a standing intent into one legal move. Enemies are taken to stay where they are."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rules.battle.maps.hexes import Hex, ahead, distance, off_the_bow
from rules.starcruiser.design import Gun
from rules.starcruiser.movement import HexMoveLimits, Route
from rules.starcruiser.sectors import sector_of


@lru_cache(maxsize=64)
def _routes(limits: HexMoveLimits, at: Hex, course: int) -> Sequence[Route]:
    """One for each hex, course and speed in which a ship can end, with the fewest turns."""
    ends: dict[tuple[Hex, int, int], Route] = {}
    for route in limits.routes(at, course):
        ends.setdefault((route.end, route.course, route.speed), route)
    return tuple(ends.values())


class HexHelmsman:
    def __init__(self, limits: HexMoveLimits, at: Hex, course: int, guns: Sequence[Gun]) -> None:
        self._limits, self._at, self._course, self._guns = limits, at, course, guns

    def _best(self, *misses: Callable[[Route], float]) -> Route:
        """Each measure settles the ties that those before it leave."""
        routes = _routes(self._limits, self._at, self._course)
        for miss in misses:
            scores = [miss(route) for route in routes]
            least = min(scores)
            routes = [route for route, score in zip(routes, scores, strict=True) if score == least]
        return routes[0]

    def _masked(self, route: Route, target: Hex) -> int:
        """The damage of the guns that would not cover the target."""
        sector = sector_of(route.end, route.course, target)
        return sum(gun.damage for gun in self._guns if route.end != target and sector not in gun.sectors)

    def _run_on(self, speed: int) -> int:
        """The hexes that it needs to stop."""
        change = self._limits.limits.speed_change
        return sum(range(speed - change, 0, -change)) if change else 0

    def close_on(self, target: Hex, speed: int) -> Route:
        """A laser does all its damage from the next hex. Other things being equal, it matches the target's speed."""
        return self._best(
            lambda route: max(1, distance(route.end, target)),
            lambda route: self._masked(route, target) if distance(route.end, target) <= 1 else 0,
            lambda route: abs(off_the_bow(route.end, route.course, target)),
            lambda route: abs(route.speed - speed),
        )

    def keep_from(self, target: Hex, hexes: int) -> Route:
        """While it is too near it points away, so that its next move can open the range."""

        def pointing(route: Route) -> float:
            off = abs(off_the_bow(route.end, route.course, target))
            return -off if distance(route.end, target) < hexes else off

        return self._best(
            lambda route: abs(distance(route.end, target) - hexes),
            lambda route: self._masked(route, target) if distance(route.end, target) == hexes else 0,
            pointing,
        )

    def follow(self, leader: Hex, course: int, speed: int) -> Route:
        """To the hex astern of it, and there on its course and at its speed."""
        station = ahead(leader, course, -1)
        return self._best(
            lambda route: distance(route.end, station),
            lambda route: abs(off_the_bow(route.end, route.course, leader)),
            lambda route: abs(route.speed - speed),
        )

    def go_alongside(self, carrier: Hex) -> Route:
        """At any speed."""
        return self._best(
            lambda route: max(1, distance(route.end, carrier)),
            lambda route: abs(off_the_bow(route.end, route.course, carrier)),
        )

    def go_to(self, goal: Hex) -> Route:
        """It slows in time to stop there."""
        return self._best(
            lambda route: max(distance(route.end, goal), 2 * self._run_on(route.speed) - distance(route.end, goal)),
            lambda route: abs(off_the_bow(route.end, route.course, goal)),
        )

    def break_off(self, enemies: Iterable[Hex]) -> Route:
        nearest = sorted(enemies, key=lambda at: distance(self._at, at))
        return self._best(
            lambda route: -min(distance(route.end, at) for at in nearest),
            lambda route: -abs(off_the_bow(route.end, route.course, nearest[0])),
            lambda route: -route.speed,
        )
